// Saved arguments, given the types that `forward` declares.
#pragma once

#include "engine/values/torch.h"

namespace srgen {

// A saved container is a tuple of "list", "tuple" or "dict" and then its items, as only `forward`
// knows the type of an empty list. Defaults are filled in, and `self` is left out. Throws BadTerm.
Values arguments_for(const c10::FunctionSchema& forward, const Values& saved, size_t run_number);

}  // namespace srgen
