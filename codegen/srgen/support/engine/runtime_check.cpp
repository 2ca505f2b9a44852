#include "engine/runtime_check.h"

#include "engine/guarded_allocator.h"
#include "engine/python_host.h"
#include "engine/values.h"

namespace srgen {
namespace {

const char* mode_name(Mode mode) {
  return mode == Mode::kOutVariantsOff  ? "out variants off"
         : mode == Mode::kOutVariantsOn ? "out variants on"
                                        : "managed outputs";
}

bool shares_memory(const Tensor& tensor, const IValue& argument) {
  const std::vector<Tensor> candidates = tensors_in(argument);
  return is_plain(tensor) &&
         std::any_of(candidates.begin(), candidates.end(), [&](const Tensor& other) {
           return is_plain(other) && tensor.is_alias_of(other);
         });
}

Finding check_leaks(torch::jit::StaticRuntime& runtime, Mode mode) {
  try {
    if (mode == Mode::kManagedOutputs) {
      runtime.deallocateOutputTensors();
      TORCH_CHECK(runtime.checkOutputTensorMemoryLeaks(), "a managed output was not freed");
    }
    TORCH_CHECK(runtime.check_for_memory_leak(), "a value outlived its run");
    return {};
  } catch (const c10::Error& error) {
    return Difference{"leak", message_of(error)};
  }
}

}  // namespace

RuntimeCheck::RuntimeCheck(const Subject& subject, const Reference& reference, const OpGraph& graph,
                           Mode mode, ModuleCache& modules)
    : subject_(subject), reference_(reference), graph_(graph), mode_(mode), modules_(modules) {}

Finding RuntimeCheck::run_all(const std::vector<Run>& runs) {
  Finding finding;
  try {
    finding = reference_.test_case().tensor_layout() == kJagged ? run_from_python(runs)
                                                                : run_in_order(runs);
  } catch (const std::exception& error) {
    finding = Difference{"error", "throws: " + message_of(error)};
  }
  if (overflows() > 0) finding = Difference{"overflow", "writes outside a tensor's memory"};
  if (!finding) return {};
  return located(c10::str(mode_name(mode_), ", run ", run_index_ + 1, " of ", runs.size()),
                 finding);
}

std::shared_ptr<const torch::jit::StaticModule> RuntimeCheck::module() {
  const auto graph = graph_.build(mode_ == Mode::kOutVariantsOn ? kCopyingConsumer : nullptr);
  const std::string key = mode_name(mode_) + graph->toString(/*print_source_locations=*/false);
  if (const auto cached = modules_.find(key); cached != modules_.end()) {
    kernel_ = "fallback";
    return cached->second;
  }
  const auto built = std::make_shared<const torch::jit::StaticModule>(graph, options_for(mode_));
  kernel_ = kernel_kind(*built, subject_.schema().name());
  if (kernel_ == "fallback") modules_[key] = built;
  return built;
}

Finding RuntimeCheck::run_in_order(const std::vector<Run>& runs) {
  const auto static_module = module();
  torch::jit::StaticRuntime runtime(*static_module);

  std::vector<Observation> history;
  for (run_index_ = 0; run_index_ < runs.size(); ++run_index_) {
    const Run& run = runs[run_index_];
    Observation& seen = history.emplace_back(Observation{{}, replicate(run.inputs)});
    reference_.reseed(run.seed);
    const Values inputs = graph_.graph_inputs(seen.arguments);
    seen.results = graph_.results_of(runtime(inputs));
    reference_.synchronize();

    if (Finding found = compare_results(subject_.spec(), seen.results, run.eager.results)) {
      return found;
    }
    if (Finding found = check_arguments(run, seen.arguments)) return found;
    if (Finding found = check_aliases(run, seen)) return found;
    if (mode_ == Mode::kManagedOutputs) seen.results.clear();  // the runtime takes them back
    if (Finding found = check_leaks(runtime, mode_)) return found;
  }

  // What the caller still holds from earlier runs must have survived the later ones.
  for (run_index_ = 0; run_index_ + 1 < runs.size(); ++run_index_) {
    const Run& run = runs[run_index_];
    const Observation& seen = history[run_index_];
    Finding found = check_arguments(run, seen.arguments);
    if (!found && !seen.results.empty()) {
      found = compare_results(subject_.spec(), seen.results, run.eager.results);
    }
    if (found) return Difference{"overwritten", "after a later run, " + found->message};
  }
  return {};
}

Finding RuntimeCheck::run_from_python(const std::vector<Run>& runs) {
  for (run_index_ = 0; run_index_ < runs.size(); ++run_index_) {
    const Run& run = runs[run_index_];
    const Values arguments = replicate(run.inputs);
    reference_.reseed(run.seed);
    const Values results = call_functional_api(subject_.schema(), arguments, kernel_);
    if (Finding found = compare_results(subject_.spec(), results, run.eager.results)) return found;
    if (Finding found = check_arguments(run, arguments)) return found;
  }
  return {};
}

Finding RuntimeCheck::check_arguments(const Run& run, const Values& arguments) const {
  size_t written = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const c10::Argument& argument = subject_.arguments()[i];
    const IValue& expected = run.eager.arguments[i];
    Finding finding;
    if (is_written(argument)) {
      finding = compare(arguments[i], expected, {subject_.spec().comparisons.of(written++)});
    } else if (!is_untouched(expected, run.inputs[i])) {
      // Eager writes to it though the schema is silent, as batch_norm does to its statistics.
      finding = compare(arguments[i], expected, {Comparison::kValues});
    } else if (!is_untouched(arguments[i], run.inputs[i])) {
      const Finding how = compare(arguments[i], run.inputs[i], {Comparison::kValues});
      finding = Difference{"input_changed", "was changed" + (how ? ": " + how->message : "")};
    }
    if (finding) return located("argument " + argument.name(), finding);
  }
  return {};
}

Finding RuntimeCheck::check_aliases(const Run& run, const Observation& seen) const {
  for (size_t result = 0; result < seen.results.size(); ++result) {
    if (mode_ == Mode::kOutVariantsOn && graph_.is_consumed(result)) continue;
    const bool is_view = subject_.schema().returns()[result].alias_info() != nullptr;
    const std::vector<Tensor> actual = tensors_in(seen.results[result]);
    const std::vector<Tensor> expected = tensors_in(run.eager.results[result]);
    for (size_t item = 0; item < std::min(actual.size(), expected.size()); ++item) {
      for (size_t i = 0; i < seen.arguments.size(); ++i) {
        const bool shares = shares_memory(actual[item], seen.arguments[i]);
        const bool should = shares_memory(expected[item], run.eager.arguments[i]);
        // Where the schema promises no view, a copy is right even if eager returns its input.
        if (shares == should || (should && !is_view)) continue;
        return Difference{
            "alias", c10::str("the result ", shares ? "shares" : "does not share", " memory with ",
                              subject_.arguments()[i].name(), ", unlike eager's")};
      }
    }
  }
  return {};
}

}  // namespace srgen
