// From a graph that fails to a small one that still does.
#pragma once

#include "engine/runtimes/static/triage/bound_graph.h"

namespace srgen {

// The graph's verdict, if it is the kind of failure that is being followed.
using StillFails = std::function<std::optional<Verdict>(const BoundGraph&)>;

struct Failure {
  BoundGraph bound;
  Verdict verdict;
};

// Drops the runs after the first that fails, and those before it if they do not matter.
void end_at_the_wrong_run(Failure& failure, const StillFails& still_fails);
// To the shortest start of the graph that fails, whose last node it gives: the first wrong one.
// Returning a value changes the memory plan, so each step is confirmed by running it.
jit::Node* shorten(Failure& failure, const StillFails& still_fails);
void shrink(Failure& failure, const StillFails& still_fails, const GraphContext& context,
            bool is_shortened);

}  // namespace srgen
