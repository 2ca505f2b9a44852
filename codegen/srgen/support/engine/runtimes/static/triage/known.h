// Known faults inside a graph: those of one op, at a node whose call triggers them, and
// those of a pattern of nodes.
#pragma once

#include "engine/runtimes/static/triage/bound_graph.h"

namespace srgen {

struct Sighting {
  const GraphFault* fault;
  jit::Node* node;
};

// None under --no-known, and none at a node that is wrong alone in a new way.
// Throws Rejection if the interpreter has no answer.
std::vector<Sighting> sight_known_faults(const BoundGraph& bound, const GraphContext& context);

// Cuts the sighted nodes out until none is left, and gives the id of each fault that was met.
// The `spared` faults stay in.
std::set<std::string> steer_round_known_faults(BoundGraph& bound, const GraphContext& context,
                                               const std::set<std::string>& spared = {});

}  // namespace srgen
