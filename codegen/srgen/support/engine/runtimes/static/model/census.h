// What the runtime makes of each node of a graph.
#pragma once

#include "engine/runtimes/static/triage/bound_graph.h"

namespace srgen {

// After the runtime's passes, and without constants. Throws if the runtime does.
NodeCounts count_kernels(const std::shared_ptr<jit::Graph>& graph);
// By op, the nodes of the graphs' graph that none of their runs reaches.
std::map<std::string, int> count_unreached(const std::vector<BoundGraph>& graphs,
                                           const GraphContext& context);
// The first for which the runtime refuses the whole graph, or null. Its own error names none.
jit::Node* refused_node(const std::shared_ptr<jit::Graph>& graph);

}  // namespace srgen
