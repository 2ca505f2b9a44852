// An op's kernel that shares no code with eager's may round otherwise, break ties otherwise and
// draw other random numbers.
#pragma once

#include "engine/checks/graph_rounding.h"

namespace srgen {

inline bool is_independent(const Evidence& evidence) {
  return evidence.trial.program.op && evidence.executor && evidence.executor->is_independent();
}

// Compares the picked value, which is the op's result of this number, with the reference's. What it
// needed to pass goes into the trial's `leniency`.
MaybeFinding compare_independent(const Evidence& evidence, const Pick& pick, size_t result);

}  // namespace srgen
