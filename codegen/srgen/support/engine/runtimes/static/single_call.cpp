// The C++ half of srgen.functional. Each overload gets a twin operator that runs it through the
// runtime, so that torch's own binding converts the arguments.
#include "engine/runtimes/static/executor.h"
#include "engine/values/copy.h"
#include "engine/values/print.h"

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
  std::vector<at::Generator> generators = backend_for(device).default_generators();
  std::vector<Tensor> states;
  for (const at::Generator& generator : generators) states.push_back(generator.get_state());
  auto result = work();
  for (size_t i = 0; i < generators.size(); ++i) generators[i].set_state(states[i]);
  return result;
}

Values run_warmed(const Program& program, const Values& arguments, const CallOptions& options) {
  const c10::InferenceMode as_in_the_runtime;
  const auto call = [](Executor& executor, const Values& values) {
    executor.bind(values);
    executor.invoke();
    return executor.take_results();
  };
  // Eager refuses invalid arguments that a kernel would not check, and shows which results are
  // dense.
  std::vector<Run> runs(1);
  runs[0].inputs = arguments;
  runs[0].reference.results = rehearse(
      options.device, [&] { return call(*reference_executor(program), replicate(arguments)); });

  const auto wiring = std::make_shared<Wiring>(program, GraphStyle(), runs);
  const bool needs_consumer =
      options.runtime.enable_out_variant && !options.runtime.manage_output_tensors;
  const auto runtime = static_executor(
      wiring, {"", "", options.runtime, needs_consumer ? kCopyingConsumer : nullptr});
  const auto run_on = [&](const Values& values) {
    Values results = call(*runtime, values);
    if (!runtime->takes_results_back()) return results;
    for (size_t i = 0; i < results.size(); ++i) {
      if (wiring->is_consumed(i)) results[i] = results[i].toTensor().clone();
    }
    runtime->finish_run();
    return results;
  };
  for (int64_t i = 0; i < options.warmups; ++i) {
    rehearse(options.device, [&] { return run_on(replicate(arguments)); });
  }
  Values results = run_on(arguments);
  results.insert(results.begin(), runtime->kernel());
  return results;
}

void declare_twin(const std::string& signature, const std::string& twin_name) {
  // Operators live as long as the process.
  Spec& spec = *new Spec();
  spec.signature = signature;
  const Program& program = *new Program(program_of_op(spec));
  const c10::FunctionSchema extras = torch::jit::parseSchema(kTwinExtras);
  std::vector<c10::Argument> arguments = program.arguments(), returns = extras.returns();
  arguments.insert(arguments.end(), extras.arguments().begin(), extras.arguments().end());
  returns.insert(returns.end(), program.schema.returns().begin(), program.schema.returns().end());
  const auto operation = [&program](torch::jit::Stack& stack) {
    const CallOptions options = pop_options(stack);
    const Values given = torch::jit::pop(stack, program.arguments().size());
    for (IValue& result : run_warmed(program, given, options)) stack.push_back(std::move(result));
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
