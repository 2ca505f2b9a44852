// What to make of a graph that fails: a known fault, or a small program that shows a new one.
#pragma once

#include "engine/runtimes/static/triage/snippet.h"
#include "spec/isolation.h"

namespace srgen {

// The quick way, for the known faults of single ops: one of them fits the verdict, and the rest of
// the graph passes without their nodes. Gives its id, or "".
std::string known_op_fault(const Snippet& snippet, const Verdict& verdict, const Stage& stage);

struct TriageOptions {
  Isolation isolation;
  bool wants_cutout = true;  // else it is shrunk only if it may be known
};

// The snippet's failure, with its `divergence` if it is known, and else with a cutout. It passes if
// there is neither. A model's has its first wrong node too. Throws Rejection if the snippet does
// not fail again.
Verdict triage(const Snippet& snippet, const Stage& stage, const TriageOptions& options);

}  // namespace srgen
