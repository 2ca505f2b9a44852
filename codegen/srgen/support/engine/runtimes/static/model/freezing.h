// The runtime freezes a module first, so its graph is a reference only if freezing changed nothing.
#pragma once

#include "engine/runtimes/static/triage/bound_graph.h"

namespace srgen {

// The module's `forward` with its calls inlined and no optimisation. Its first input is `self`.
std::shared_ptr<jit::Graph> graph_as_saved(const jit::Module& module);

// `as_saved` has what that graph made of each of the graph's runs, without `self`.
MaybeFinding check_freezing(const BoundGraph& frozen, const std::vector<Observation>& as_saved,
                            const GraphContext& context);

}  // namespace srgen
