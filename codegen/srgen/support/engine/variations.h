// Which one-axis variations can make a difference to an op.
#pragma once

#include "engine/engine.h"
#include "engine/subject.h"

namespace srgen {

std::vector<std::string> list_variations(const Subject& subject, const Settings& settings);

}  // namespace srgen
