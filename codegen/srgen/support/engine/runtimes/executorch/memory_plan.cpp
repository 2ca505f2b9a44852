#include "engine/runtimes/executorch/memory_plan.h"

namespace srgen::et {
namespace {

using TensorTypes = std::vector<TensorType>;

// Export traces the functional form, so a buffer has the dim order of that one's result.
TensorTypes result_types(const Program& program, const Run& run) {
  TensorTypes types;
  for (size_t i = 0; i < run.inputs.size(); ++i) {
    if (!program.arguments()[i].is_out()) continue;
    for (const Tensor& buffer : tensors_in(run.reference.arguments[i])) types.emplace_back(buffer);
  }
  const std::vector<Tensor> traced = tensors_in(run.functional_results.value_or(Values()));
  for (size_t i = 0; traced.size() == types.size() && i < types.size(); ++i) {
    if (traced[i].sizes() == types[i].sizes) types[i].format = TensorType(traced[i]).format;
  }
  return types;
}

}  // namespace

MemoryPlan::MemoryPlan(const Trial& trial) {
  // A broken run is the last one's size before it is broken.
  const auto good = std::find_if(trial.runs.rbegin(), trial.runs.rend(),
                                 [](const Run& run) { return !run.is_broken; });
  if (good == trial.runs.rend()) throw Declined("no valid run says which buffers to plan");
  std::vector<TensorTypes> bounds;
  for (const Run& run : trial.runs) {
    const TensorTypes& types =
        results_.emplace_back(result_types(trial.program, run.is_broken ? *good : run));
    auto bound = std::ranges::find_if(bounds, [&](const TensorTypes& other) {
      return std::ranges::equal(types, other, &TensorType::differs_only_in_sizes);
    });
    if (bound == bounds.end()) bound = bounds.insert(bound, types);
    for (size_t i = 0; i < types.size(); ++i) {
      if (types[i].numel() > (*bound)[i].numel()) (*bound)[i] = types[i];
    }
    program_of_run_.push_back(bound - bounds.begin());
  }
  for (const TensorTypes& bound : bounds) {
    Buffers& buffers = programs_.emplace_back();
    for (const TensorType& type : bound) buffers.emplace_back(type);
  }
}

}  // namespace srgen::et
