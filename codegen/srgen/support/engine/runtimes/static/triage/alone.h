// A known fault's nodes are cut out of a graph, and a new fault must not go with them.
#pragma once

#include "engine/runtimes/static/triage/known.h"

namespace srgen {

// Of the sighted nodes and those in their blocks, the ones whose kernel gives wrong results when
// it gets their calls alone, in a way that none of their sightings explains.
std::set<jit::Node*> wrong_alone(const std::vector<Sighting>& sightings, const BoundGraph& bound,
                                 const GraphContext& context);

}  // namespace srgen
