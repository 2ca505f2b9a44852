// A failing snippet as text, for a person, a program row and a script.
#pragma once

#include "engine/runtimes/static/triage/shrink.h"

namespace srgen {

Cutout cutout_of(const Failure& failure, const StillFails& still_fails, const Stage& stage);

}  // namespace srgen
