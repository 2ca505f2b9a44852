// A nudge moves only the inputs. A rounding mode moves each inexact step inside a kernel.
#pragma once

#include "engine/witnesses/witness.h"

namespace srgen {

// The run's results when the processor rounds to the nearest, up and down. None on other devices.
std::vector<Values> in_each_rounding_mode(const Evidence& evidence);

}  // namespace srgen
