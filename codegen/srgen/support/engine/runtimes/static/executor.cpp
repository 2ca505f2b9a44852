#include "engine/runtimes/static/executor.h"

#include <torch/csrc/jit/runtime/static/memory_planner.h>

#include "engine/program/graphs.h"
#include "engine/runtimes/static/as_module.h"
#include "engine/runtimes/static/entry.h"
#include "engine/runtimes/static/flags.h"
#include "engine/runtimes/static/passes.h"
#include "engine/values/compare.h"
#include "engine/values/copy.h"
#include "engine/values/print.h"

namespace srgen {
namespace {

using Modules = std::map<std::string, std::shared_ptr<jit::StaticModule>>;

// By mode and graph. Only the latest op's are kept.
Modules& shared_modules_of(const Program& program) {
  static auto& [op, modules] = *new std::pair<std::string, Modules>;
  if (std::exchange(op, program.spec.signature) != program.spec.signature) modules.clear();
  return modules;
}

// That of an op's node; for a graph, the furthest from the interpreter that any node gets.
std::string kernel_of_program(const Program& program, const jit::StaticModule& module) {
  std::set<std::string> kinds;
  for (jit::Node* node : nodes_in(module.root_block())) {
    if (program.op ? node->kind().toQualString() == program.schema.name()
                   : node->kind() != c10::prim::Constant) {
      kinds.insert(kernel_of(node, module.opts().enable_out_variant));
      if (program.op) break;
    }
  }
  for (const char* kind : {kOutVariant, kNative, kFallback}) {
    if (kinds.count(kind)) return kind;
  }
  return kRewritten;
}

std::set<std::string> node_kinds_in(jit::Block* block) {
  std::set<std::string> kinds;
  for (const jit::Node* node : nodes_with_subgraphs(block))
    kinds.insert(node->kind().toQualString());
  return kinds;
}

std::shared_ptr<jit::Graph> graph_for(const Wiring& wiring, const StaticMode& mode) {
  std::shared_ptr<jit::Graph> graph = wiring.build(mode.consumer);
  if (mode.options.enable_out_variant) run_passes_of(wiring.program().spec, graph);
  return graph;
}

class RuntimeExecutor final : public StaticExecutor {
 public:
  RuntimeExecutor(const SharedWiring& wiring, const StaticMode& mode)
      : wiring_(wiring),
        mode_(mode),
        fuses_(mode.options.enable_out_variant &&
               asks_for_pass(wiring->program().spec, kTensorExpr)),
        is_plain_(!fuses_ && mode.switches == RuntimeSwitches{} && mode.entry == EntrySwitches{}),
        module_(build_module()),
        entry_(*module_, mode.entry) {
    if (mode.entry.benchmarked && can_be_repeated(wiring->first_run())) {
      const ScopedFlags flags(mode_.switches, fuses_);
      entry_.benchmark(sample());
    }
  }

  void bind(const Values& arguments) override { inputs_ = wiring_->graph_inputs(arguments); }

  void invoke() override {
    output_ = IValue();
    if (is_plain_) {  // nothing else may be in a benchmark's time
      output_ = entry_.runtime()(inputs_);
    } else {
      const ScopedFlags flags(mode_.switches, fuses_);
      output_ = entry_.call(inputs_);
    }
  }

  Values take_results() override { return wiring_->results_of(std::exchange(output_, IValue())); }

  bool copies(size_t result) const override {
    return mode_.consumer && wiring_->is_consumed(result);
  }

  bool takes_results_back() const override { return entry_.manages_outputs(); }
  void finish_run() override { entry_.finish_run(); }
  std::string kernel() const override { return kernel_; }

  std::optional<std::set<std::string>> contents() const override {
    if (!mode_.options.enable_out_variant) return std::nullopt;
    std::set<std::string> found = node_kinds_in(module_->root_block());
    if (const jit::MemoryPlanner* planner = entry_.runtime().get_memory_planner()) {
      if (planner->total_managed() > 0) found.insert(kPlannerManages);
      if (planner->total_reused_tensors() > 0) found.insert(kPlannerShares);
    }
    return found;
  }

  std::unique_ptr<Executor> twin_for(const Trial& trial) const override {
    StaticMode on_one_thread = mode_;
    on_one_thread.entry.threads = false;
    return std::make_unique<RuntimeExecutor>(wiring_of(trial), on_one_thread);
  }

 private:
  Values sample() const { return wiring_->graph_inputs(replicate(wiring_->first_run().inputs)); }

  static bool can_be_repeated(const Run& run) {
    return !run.reference.raised &&
           std::ranges::equal(run.reference.arguments, run.inputs, is_untouched);
  }

  std::shared_ptr<jit::StaticModule> build_module() {
    const ScopedFlags flags(mode_.switches, fuses_);
    const auto graph = graph_for(*wiring_, mode_);
    Modules* cache = mode_.may_share_module ? &shared_modules_of(wiring_->program()) : nullptr;
    const std::string key = cache ? mode_.name + graph->toString(false) : "";
    if (cache && cache->count(key)) {
      kernel_ = kFallback;
      return cache->at(key);
    }
    const auto built = module_of(graph);
    kernel_ = kernel_of_program(wiring_->program(), *built);
    if (cache && kernel_ == kFallback) cache->emplace(key, built);
    return built;
  }

  std::shared_ptr<jit::StaticModule> module_of(const std::shared_ptr<jit::Graph>& graph) const {
    jit::StaticModuleOptions options = mode_.options;
    options.optimize_memory &= !mode_.switches.no_reuse;
    options.use_copy_variants &= !mode_.switches.no_copy_variants;
    options.use_maybe_copy_variants &= !mode_.switches.no_maybe_copy_variants;
    options.enable_tensorexpr_fusion = fuses_ || mode_.switches.unsampled_fusion;
    const Values samples = fuses_ ? sample() : Values();
    if (!mode_.entry.module) return std::make_shared<jit::StaticModule>(graph, options, samples);
    const jit::Module module = as_module(*graph, sample());
    return std::make_shared<jit::StaticModule>(module, mode_.entry.frozen, options, samples);
  }

  const SharedWiring wiring_;
  const StaticMode mode_;
  const bool fuses_, is_plain_;
  std::string kernel_;
  std::shared_ptr<jit::StaticModule> module_;
  Entry entry_;
  Values inputs_;
  IValue output_;
};

// The interpreter, over a graph whose parts are StaticModules, or in place of a runtime that
// refuses the graph. The latter has no kernel.
class InterpretedExecutor final : public StaticExecutor {
 public:
  InterpretedExecutor(const SharedWiring& wiring, std::shared_ptr<jit::Graph> graph,
                      const char* kernel)
      : wiring_(wiring),
        graph_(std::move(graph)),
        interpreter_(interpreter_executor(graph_)),
        kernel_(kernel) {}

  void bind(const Values& arguments) override {
    interpreter_->bind(wiring_->graph_inputs(arguments));
  }
  void invoke() override { interpreter_->invoke(); }
  Values take_results() override { return interpreter_->take_results(); }
  std::string kernel() const override { return kernel_; }

  std::optional<std::set<std::string>> contents() const override {
    return node_kinds_in(graph_->block());
  }

 private:
  const SharedWiring wiring_;
  const std::shared_ptr<jit::Graph> graph_;
  const std::unique_ptr<Executor> interpreter_;
  const std::string kernel_;
};

}  // namespace

const StaticMode kOutVariantsOn{"out variants on", "out_variants", {}, kCopyingConsumer};
const StaticMode kManagedOutputs{
    "managed outputs", "managed_outputs", {.manage_output_tensors = true}};
const StaticMode kOutVariantsOff{
    "out variants off", "no_out_variants", {.enable_out_variant = false, .optimize_memory = false}};

StaticMode StaticMode::in_case(const Case& test_case) const {
  return {
      name, term, options, consumer, runtime_switches_of(test_case), entry_switches_of(test_case)};
}

std::unique_ptr<Executor> static_executor(const SharedWiring& wiring, const StaticMode& mode) {
  const Spec& spec = wiring->program().spec;
  // The interpreter is the usual host of static subgraphs. With managed outputs, a runtime is.
  if (asks_for_subgraphs(spec) && mode.options.enable_out_variant &&
      !mode.options.manage_output_tensors) {
    return wired_interpreter(wiring, graph_for(*wiring, mode), kOutVariant);
  }
  try {
    return std::make_unique<RuntimeExecutor>(wiring, mode);
  } catch (const std::exception& error) {
    if (spec.refused.empty() || message_of(error).find(spec.refused) == std::string::npos) throw;
    return wired_interpreter(wiring, wiring->build(nullptr));
  }
}

std::unique_ptr<Executor> wired_interpreter(const SharedWiring& wiring,
                                            std::shared_ptr<jit::Graph> graph, const char* kernel) {
  return std::make_unique<InterpretedExecutor>(wiring, std::move(graph), kernel);
}

}  // namespace srgen
