// Records the floats that each node computes, on any executor.
#pragma once

#include <deque>

#include "engine/values/torch.h"

namespace srgen {

// Unlike a Watcher's probes, these leave alias analysis, and so the memory plan, as they are.
class Recorder {
 public:
  // The graph must outlive it.
  explicit Recorder(jit::Graph& graph);
  Recorder(const Recorder&) = delete;

  // A copy of the graph, which records while it runs.
  const std::shared_ptr<jit::Graph>& recording_graph() const { return copy_; }
  void clear();
  // The earliest that has not been taken of a value of the original graph, or an undefined tensor.
  Tensor take(const jit::Value* value);

 private:
  std::shared_ptr<jit::Graph> copy_;
  std::map<const jit::Value*, std::deque<Tensor>> records_;
};

}  // namespace srgen
