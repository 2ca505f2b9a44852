// A runtime of a StaticModule, called through the entry point that a case names.
#pragma once

#include "engine/runtimes/static/axes.h"
#include "engine/runtimes/static/kernels.h"

namespace srgen {

class Entry {
 public:
  Entry(jit::StaticModule& module, const EntrySwitches& switches);

  jit::StaticRuntime& runtime() const { return runtime_; }
  bool manages_outputs() const { return manages_outputs_; }

  IValue call(const Values& inputs);
  // Throws if the runtime has kept something of the run.
  void finish_run();
  // Runs the graph three times on the inputs, through benchmark_individual_ops.
  void benchmark(const Values& inputs);

 private:
  IValue call_here(const Values& inputs);
  IValue call_observed(const Values& inputs);
  IValue call_beside_another_thread(const Values& inputs);

  jit::StaticModule& module_;
  const EntrySwitches switches_;
  std::optional<jit::StaticRuntime> own_runtime_, other_threads_runtime_;
  jit::StaticRuntime& runtime_;
  bool manages_outputs_;
  size_t finished_runs_ = 0;
  std::optional<Values> other_threads_inputs_;
};

}  // namespace srgen
