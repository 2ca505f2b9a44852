// A known fault's `gives`: the wrong result that it leads to, so that it excuses no other.
#pragma once

#include "engine/checks/check.h"
#include "engine/known/call.h"

namespace srgen {

// False for an entry that has no expression under `gives`.
bool predicts_the_right_result(const Divergence& fault, const Call& call);
// Whether what was seen is what some of these faults together make of the right result.
bool is_as_predicted(const std::vector<const Divergence*>& faults, const Evidence& evidence);

}  // namespace srgen
