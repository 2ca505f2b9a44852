// The graph that the runtime is given: a program, between its arguments and its results' readers.
// It is built from nodes, never from IR text.
#pragma once

#include "engine/execute/trial.h"
#include "engine/runtimes/static/axes.h"

namespace srgen {

// Not clone, which has faults of its own that would be blamed on the op.
inline constexpr char kCopyingConsumer[] = "alias_copy";

class Wiring {
 public:
  enum class Source { kInput, kConstant, kBuiltList };

  // Throws Untestable if an op's node would resolve to another overload.
  Wiring(const Program& program, GraphStyle style, const std::vector<Run>& runs);

  const Program& program() const { return program_; }
  const Run& first_run() const { return first_run_; }

  // An op's fresh results pass through the aten op `consumer`, if there is one: the planner
  // manages a tensor only if a node reads it.
  std::shared_ptr<jit::Graph> build(const char* consumer) const;
  bool is_consumed(size_t result) const { return consumable_[result]; }

  Source source_of(size_t argument) const { return sources_[argument]; }
  Values graph_inputs(const Values& arguments) const;
  Values results_of(const IValue& graph_output) const;

 private:
  std::vector<jit::Value*> add_program(jit::Graph& graph) const;
  jit::Value* add_argument(jit::Graph& graph, size_t index) const;
  void require_intended_overload(bool is_plain_style);
  std::string resolved_overload() const;

  const Program& program_;
  const Run& first_run_;
  const Values& sample_;
  std::vector<Source> sources_;
  std::vector<bool> consumable_;
  size_t returned_ = 0;  // how many of the results the graph returns
  bool types_from_values_ = false;
};

using SharedWiring = std::shared_ptr<const Wiring>;

// The trial must outlive it.
inline SharedWiring wiring_of(const Trial& trial) {
  return std::make_shared<Wiring>(trial.program, graph_style_of(trial.test_case), trial.runs);
}

}  // namespace srgen
