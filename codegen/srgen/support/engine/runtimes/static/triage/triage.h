// What to make of a graph that fails: a known fault, or a small program that shows a new one.
#pragma once

#include "engine/runtimes/static/triage/bound_graph.h"
#include "spec/isolation.h"

namespace srgen {

// The quick way, for the known faults of single ops: one of them fits the verdict, and the rest of
// the graph passes without their nodes. Gives its id, or "".
std::string known_op_fault(const BoundGraph& bound, const Verdict& verdict,
                           const GraphContext& context);

struct TriageOptions {
  Isolation isolation;
  bool wants_reduction = true;  // else it is shrunk only if it may be known
};

// The graph's failure, with its `divergence` if it is known, and else with a reduced program. It
// passes if there is neither. A model's has its first wrong node too. Throws Rejection if the graph
// does not fail again.
Verdict triage(const BoundGraph& bound, const GraphContext& context, const TriageOptions& options);

}  // namespace srgen
