// The graph that holds one op. It is built from nodes, never from IR text.
#pragma once

#include "engine/reference.h"

namespace srgen {

class OpGraph {
 public:
  // Throws Untestable if the node would resolve to another overload.
  OpGraph(const Subject& subject, const Case& test_case, const std::vector<Run>& runs);

  // With `consume_results`, fresh results pass through alias_copy: the planner manages a tensor
  // only if a node reads it, and clone has faults of its own that would be blamed on the op.
  std::shared_ptr<torch::jit::Graph> build(bool consume_results) const;
  bool is_consumed(size_t result) const { return consumable_[result]; }

  Values graph_inputs(const Values& arguments) const;
  Values results_of(const IValue& graph_output) const;

 private:
  enum class Source { kInput, kConstant, kBuiltList };

  torch::jit::Node* add_op(torch::jit::Graph& graph) const;
  torch::jit::Value* add_argument(torch::jit::Graph& graph, size_t index) const;
  std::string resolved_overload() const;

  const Subject& subject_;
  const Values& sample_;
  std::vector<Source> sources_;
  std::vector<bool> consumable_;
  bool types_from_values_ = false;
};

}  // namespace srgen
