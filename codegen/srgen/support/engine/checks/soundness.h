// Whether the reference's answer is one that a runtime can be held to.
#pragma once

#include "engine/checks/check.h"

namespace srgen {

// Whether the reference gives the same again when fresh memory holds other garbage.
bool is_repeatable(const Trial& trial, const Run& run);
// The tag says only that an op may draw random numbers: attention with no dropout does not.
bool is_tagged_random(const Program& program);
// Whether the call moves a generator on.
bool draws_random_numbers(const Program& program, const Run& on_cpu);
// Whether the reference returns or writes anything, in some run, that a wrong result would differ
// from.
bool has_content(const Trial& trial);
// Whether a kernel could pass by returning one number.
bool is_degenerate(const Trial& trial);

}  // namespace srgen
