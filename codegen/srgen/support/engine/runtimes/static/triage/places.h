// Where a node comes from, in the words of its model's author.
#pragma once

#include "engine/values/torch.h"
#include "spec/verdict.h"

namespace srgen {

// All but its inputs.
NodePlace place_of(jit::Node* node);

}  // namespace srgen
