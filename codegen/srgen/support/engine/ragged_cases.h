// An op's cases on ragged batches.
#pragma once

#include "engine/subject.h"

namespace srgen {

// `layout` is "nested" or "jagged".
std::vector<std::string> list_ragged_cases(const Subject& subject, const std::string& layout);

}  // namespace srgen
