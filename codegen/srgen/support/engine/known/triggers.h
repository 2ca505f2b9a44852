// A known fault's trigger: the fact about a call's actual arguments that the fault needs.
#pragma once

#include "engine/known/call.h"

namespace srgen {

// True for an entry that has no trigger, unless its `gives` is the right result for this call.
bool is_triggered(const Divergence& fault, const Call& call);

}  // namespace srgen
