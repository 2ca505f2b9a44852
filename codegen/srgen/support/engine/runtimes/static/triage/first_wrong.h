// Which node of a large graph is the first to go wrong.
#pragma once

#include "engine/runtimes/static/triage/shrink.h"

namespace srgen {

// The failure becomes that of the graph up to that node, in as few runs as it takes.
std::optional<NodePlace> find_first_wrong_node(Failure& failure, const StillFails& still_fails,
                                               const GraphContext& context);

}  // namespace srgen
