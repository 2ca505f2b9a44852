// The out= buffers of a case's runs, as the memory planner would lay them out ahead of time.
#pragma once

#include <deque>

#include "engine/execute/trial.h"
#include "engine/runtimes/executorch/planned_tensor.h"

namespace srgen::et {

// Runs whose results differ only in their sizes are those of one exported program, and share one
// set of buffers, each as large as its largest result.
class MemoryPlan {
 public:
  using Buffers = std::deque<PlannedTensor>;  // in the order of the out= arguments and their items

  explicit MemoryPlan(const Trial& trial);

  Buffers& buffers_for(size_t run) { return programs_[program_of_run_[run]]; }
  // Those that the buffers must end up with. A broken run has those of a good one.
  const std::vector<TensorType>& results_of(size_t run) const { return results_[run]; }

 private:
  std::vector<std::vector<TensorType>> results_;
  std::vector<size_t> program_of_run_;
  std::deque<Buffers> programs_;
};

}  // namespace srgen::et
