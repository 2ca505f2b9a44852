// Does eager give the same for the same values elsewhere in memory?
#pragma once

#include "engine/witnesses/witness.h"

namespace srgen {

// For a run that eager refuses: does it take the same values when they are contiguous, or took it
// a smaller run of the same case?
MaybeFinding check_refusal_against_other_inputs(const Trial& trial, const RefusedRun& refused);

}  // namespace srgen
