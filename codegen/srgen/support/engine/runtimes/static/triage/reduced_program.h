// A failing graph as text, for a person, a program row and a script.
#pragma once

#include "engine/runtimes/static/triage/shrink.h"

namespace srgen {

ReducedProgram reduced_program_of(const Failure& failure, const StillFails& still_fails,
                                  const GraphContext& context);

}  // namespace srgen
