// Static Runtime, as the engine sees it.
#include "engine/execute/runtime.h"

#include <dlfcn.h>

#include "engine/execute/python_host.h"
#include "engine/inputs/rejection.h"
#include "engine/runtimes/static/executor.h"
#include "engine/runtimes/static/passes.h"

namespace srgen {
namespace {

// Reading the dtype is enough to make the planner manage a result, and costs the same at any size.
constexpr char kCheapConsumer[] = "is_complex";

// Eager does what the graph does: it hands each fresh result to the consumer.
class ConsumingEager final : public Executor {
 public:
  explicit ConsumingEager(const SharedWiring& wiring)
      : wiring_(wiring),
        operation_(wiring->program().op->getOperation()),
        consumer_(jit::findOperatorFor({c10::str("aten::", kCheapConsumer), ""})->getOperation()) {}

  void bind(const Values& arguments) override { arguments_ = arguments; }

  void invoke() override {
    stack_ = arguments_;
    operation_(stack_);
    for (size_t i = stack_.size(); i-- > 0; stack_.pop_back()) {
      if (wiring_->is_consumed(i)) consumer_(stack_);
    }
  }

  Values take_results() override { return {}; }

 private:
  const SharedWiring wiring_;
  jit::Operation operation_, consumer_;
  Values arguments_, stack_;
};

// Without a reader of the results, with one, and with one after the row's own passes.
IValue graphs_as_text(const Wiring& wiring) {
  const auto text_of = [](const auto& graph) { return graph->toString(/*locations=*/false); };
  std::shared_ptr<jit::Graph> rewritten = wiring.build(kCopyingConsumer);
  const std::string consumed = text_of(rewritten);
  // A subgraph's text cannot be read again, so the script makes those itself.
  if (!asks_for_subgraphs(wiring.program().spec)) run_passes_of(wiring.program().spec, rewritten);
  return c10::ivalue::Tuple::create(text_of(wiring.build(nullptr)), consumed, text_of(rewritten));
}

// It is a library of its own, so that a run of ops alone does not wait for it to be built.
const GraphTools* load_graph_tools() {
  Dl_info own_library;
  dladdr(reinterpret_cast<void*>(&load_graph_tools), &own_library);
  std::string path = own_library.dli_fname;
  path.replace(path.rfind('/') + 1, path.npos, "libsrgen_graphs.so");
  void* library = dlopen(path.c_str(), RTLD_LAZY);
  const void* tools = library ? dlsym(library, "srgen_graph_tools") : nullptr;
  if (!tools) throw std::runtime_error(std::string("cannot load ") + dlerror());
  return static_cast<const GraphTools*>(tools);
}

std::vector<KernelKind> kernel_kinds() {
  enum { own, rewrite, eager };
  return {
#define SRGEN_KERNEL_KIND(name, whose, meaning) {#name, meaning, whose == own, whose == rewrite},
#include "engine/runtimes/static/kernel_kinds.def"
  };
}

const struct StaticRuntime final : Runtime {
  StaticRuntime() : Runtime({"static", "Static Runtime", kernel_kinds()}) {}

  void start() const override { add_static_axes(); }

  std::vector<Mode> modes_for(const Trial& trial) const override {
    const Case& test_case = trial.test_case;
    if (trial.program.graph) require_known_kinds(trial.spec(), *trial.program.graph);
    const SharedWiring wiring = wiring_of(trial);
    std::vector<StaticMode> all = {kOutVariantsOn, kManagedOutputs, kOutVariantsOff};
    if (!has_out_variants(trial.backend) || test_case.is_ragged()) all = {kOutVariantsOff};
    std::vector<Mode> modes;
    for (const StaticMode& usual : all) {
      if (const std::string& only = test_case.get("mode"); !only.empty() && usual.term != only)
        continue;
      StaticMode mode = usual.in_case(test_case);
      mode.may_share_module = trial.program.op != nullptr;
      modes.push_back({mode.name, [wiring, mode, is_jagged = test_case.tensor_layout() == kJagged] {
                         return is_jagged ? python_runtime_executor(wiring->program())
                                          : static_executor(wiring, mode);
                       }});
    }
    reject_unless(!modes.empty(), "the runtime has out variants only on the CPU");
    return modes;
  }

  std::vector<std::string> timed_executors(const Spec& spec) const override {
    if (spec.is_op()) return {"static_runtime", "interpreter", "eager"};
    if (!spec.is_model) return {"static_runtime", "interpreter"};
    return {"static_runtime", "interpreter", "frozen_interpreter"};
  }

  std::unique_ptr<Executor> executor_to_time(const std::string& name,
                                             const Trial& trial) const override {
    const SharedWiring wiring = wiring_of(trial);
    if (name == "eager") return std::make_unique<ConsumingEager>(wiring);
    if (name == "interpreter") return wired_interpreter(wiring, wiring->build(kCheapConsumer));
    StaticMode mode = has_out_variants(trial.backend) ? kOutVariantsOn : kOutVariantsOff;
    mode.consumer = kCheapConsumer;
    return static_executor(wiring, mode.in_case(trial.test_case));
  }

  Values fields_to_save(const Trial& trial) const override {
    const SharedWiring wiring = wiring_of(trial);
    Values sources;
    for (size_t i = 0; i < trial.program.arguments().size(); ++i)
      sources.push_back(std::array{"input", "constant", "items"}[int(wiring->source_of(i))]);
    return {graphs_as_text(*wiring), c10::ivalue::Tuple::create(sources)};
  }

  const GraphTools* graph_tools() const override {
    static const GraphTools* tools = load_graph_tools();
    return tools;
  }
} kStaticRuntime;

}  // namespace
}  // namespace srgen
