// The same computation in float64, against which its own rounding error is measured.
#pragma once

#include "engine/execute/executor.h"

namespace srgen {

// These give nothing if the computation then throws, as where an op has no such kernel.
std::optional<Observation> graph_in_float64(jit::Graph& graph, const Run& run,
                                            const Backend& backend);
// The node must have a schema. The arguments stay as they are.
std::optional<Values> node_in_float64(const jit::Node* node, const Values& arguments);

}  // namespace srgen
