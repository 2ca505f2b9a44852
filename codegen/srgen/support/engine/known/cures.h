// A known fault's cure: one change to a case that removes this cause and no other.
#pragma once

#include "engine/execute/trial.h"

namespace srgen {

// Throws Rejection if the reference refuses the cured inputs.
Trial cured(const Trial& trial, const Node& cure);

}  // namespace srgen
