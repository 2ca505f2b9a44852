// The graph that holds one op. It is built from nodes, never from IR text.
#pragma once

#include "engine/reference.h"

namespace srgen {

enum class Mode { kOutVariantsOff, kOutVariantsOn, kManagedOutputs };

// Not clone, which has faults of its own that would be blamed on the op.
inline constexpr char kCopyingConsumer[] = "alias_copy";

torch::jit::StaticModuleOptions options_for(Mode mode);
// "out", "native", "rewritten" or "fallback".
std::string kernel_kind(const torch::jit::StaticModule& module, const std::string& op_name);

class OpGraph {
 public:
  enum class Source { kInput, kConstant, kBuiltList };

  // Throws Untestable if the node would resolve to another overload.
  OpGraph(const Subject& subject, const Case& test_case, const std::vector<Run>& runs);

  // Fresh results pass through the aten op `consumer`, if there is one: the planner manages a
  // tensor only if a node reads it.
  std::shared_ptr<torch::jit::Graph> build(const char* consumer) const;
  bool is_consumed(size_t result) const { return consumable_[result]; }

  Source source_of(size_t argument) const { return sources_[argument]; }
  Values graph_inputs(const Values& arguments) const;
  Values results_of(const IValue& graph_output) const;

 private:
  torch::jit::Node* add_op(torch::jit::Graph& graph) const;
  torch::jit::Value* add_argument(torch::jit::Graph& graph, size_t index) const;
  std::string resolved_overload() const;

  const Subject& subject_;
  const Values& sample_;
  std::vector<Source> sources_;
  std::vector<bool> consumable_;
  size_t returned_ = 0;  // how many of the results the graph returns
  bool types_from_values_ = false;
};

}  // namespace srgen
