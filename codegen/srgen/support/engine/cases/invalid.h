// `invalid.NAME=`: one argument of a valid call is broken, after the others were computed from it.
#pragma once

#include "engine/cases/axis.h"

namespace srgen {

// Runs count from 0. The others are good ones.
bool is_broken_run(const Case& test_case, size_t run_index);
// Throws Rejection if the value cannot be broken so.
void break_arguments(const Case& test_case, const InputSpec& input_spec, Values& arguments);
// They are not among offered_terms(), as nothing may mix them with other terms unasked.
Labels invalid_cases_for(const Offer& offer);

}  // namespace srgen
