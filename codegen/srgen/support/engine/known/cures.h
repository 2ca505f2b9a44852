// A known fault's cure: one change to a case that removes this cause and no other.
#pragma once

#include "engine/execute/trial.h"

namespace srgen {

namespace cures {
// A runtime defines those that are about its own terms.
void list_inputs(Trial& trial, const Node& word);
}  // namespace cures

// Throws Rejection if the reference refuses the cured inputs.
Trial cured(const Trial& trial, const Node& cure);

}  // namespace srgen
