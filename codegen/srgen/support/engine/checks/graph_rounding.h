// Rounding grows along a graph, and a comparison turns one ulp into a jump. So a graph's values may
// differ from the reference's by the allowance, or by whatever follows from each node's rounding.
#pragma once

#include "engine/checks/check.h"

namespace srgen {

// Takes one result or argument out of an observation.
using Pick = std::function<IValue(const Observation&)>;

// Compares the picked value with the reference's. One op gets no more than the usual tolerance.
// What a value needed to pass goes into the trial's `leniency`.
MaybeFinding compare_with_reference(const Evidence& evidence, const Pick& pick, Comparison how);

}  // namespace srgen
