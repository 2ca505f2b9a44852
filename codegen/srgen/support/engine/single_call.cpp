// The C++ half of srgen.functional. Each overload gets a twin operator that runs it through the
// runtime, so that torch's own binding converts the arguments.
#include "engine/graph.h"
#include "engine/values.h"

namespace srgen {
namespace {

// The twin takes these after the overload's own arguments, and returns the kernel's kind first.
constexpr char kTwinExtras[] =
    "srgen::twin(*, bool[] srgen_options, int srgen_warmups, Device srgen_device) -> str";

struct CallOptions {
  torch::jit::StaticModuleOptions runtime;
  int64_t warmups;
  c10::Device device;
};

CallOptions pop_options(torch::jit::Stack& stack) {
  const c10::Device device = torch::jit::pop(stack).toDevice();
  const int64_t warmups = torch::jit::pop(stack).toInt();
  const c10::List<bool> flags = torch::jit::pop(stack).toBoolList();
  return {{.enable_out_variant = flags[0],
           .optimize_memory = flags[1],
           .manage_output_tensors = flags[2],
           .use_copy_variants = flags[3],
           .use_maybe_copy_variants = flags[4]},
          warmups,
          device};
}

// A rehearsal must leave no trace: it gets copies, and the random numbers are put back.
template <class Work>
auto rehearse(c10::Device device, Work work) {
  std::vector<at::Generator> generators = default_generators(device);
  std::vector<Tensor> states;
  for (const at::Generator& generator : generators) states.push_back(generator.get_state());
  auto result = work();
  for (size_t i = 0; i < generators.size(); ++i) generators[i].set_state(states[i]);
  return result;
}

Values run_warmed(const Subject& subject, const Values& arguments, const CallOptions& options) {
  const c10::InferenceMode as_in_the_runtime;
  // Eager refuses invalid arguments that a kernel would not check, and shows which results are
  // dense.
  std::vector<Run> runs(1);
  runs[0].inputs = arguments;
  runs[0].eager = rehearse(options.device, [&] { return subject.call_eager(arguments); });

  const OpGraph graph(subject, Case(kBaseCase), runs);
  const bool manages_outputs = options.runtime.manage_output_tensors;
  const bool needs_consumer = options.runtime.enable_out_variant && !manages_outputs;
  const torch::jit::StaticModule module(graph.build(needs_consumer ? kCopyingConsumer : nullptr),
                                        options.runtime);
  torch::jit::StaticRuntime runtime(module);
  const auto run_on = [&](const Values& values) {
    const Values inputs = graph.graph_inputs(values);
    Values results = graph.results_of(runtime(inputs));
    if (!manages_outputs) return results;
    for (size_t i = 0; i < results.size(); ++i) {
      if (graph.is_consumed(i)) results[i] = results[i].toTensor().clone();
    }
    runtime.deallocateOutputTensors();
    return results;
  };
  for (int64_t i = 0; i < options.warmups; ++i) {
    rehearse(options.device, [&] { return run_on(replicate(arguments)); });
  }
  Values results = run_on(arguments);
  results.insert(results.begin(), kernel_kind(module, subject.schema().name()));
  return results;
}

void declare_twin(const std::string& signature, const std::string& twin_name) {
  // Operators live as long as the process.
  OpSpec& spec = *new OpSpec();
  spec.signature = signature;
  const Subject& subject = *new Subject(spec);
  const c10::FunctionSchema extras = torch::jit::parseSchema(kTwinExtras);
  std::vector<c10::Argument> arguments = subject.arguments(), returns = extras.returns();
  arguments.insert(arguments.end(), extras.arguments().begin(), extras.arguments().end());
  returns.insert(returns.end(), subject.schema().returns().begin(),
                 subject.schema().returns().end());
  const auto operation = [&subject](torch::jit::Stack& stack) {
    const CallOptions options = pop_options(stack);
    const Values given = torch::jit::pop(stack, subject.arguments().size());
    for (IValue& result : run_warmed(subject, given, options)) stack.push_back(std::move(result));
  };
  torch::jit::registerOperator(torch::jit::Operator(twin_name, "", arguments, returns, operation,
                                                    c10::AliasAnalysisKind::FROM_SCHEMA));
}

}  // namespace
}  // namespace srgen

// Returns null, or why the overload cannot be run.
extern "C" const char* srgen_declare_twin(const char* signature, const char* twin_name) {
  thread_local std::string message;
  try {
    srgen::declare_twin(signature, twin_name);
    return nullptr;
  } catch (const std::exception& error) {
    return (message = srgen::message_of(error)).c_str();
  }
}
