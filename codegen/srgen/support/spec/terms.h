// Which case terms are valid. An axes.def declares them.
#pragma once

#include "spec/case.h"
#include "spec/errors.h"

namespace srgen {

void declare_axis(const char* name, const char* form, const char* values);
// Throws BadTerm, with the valid choices.
Term parse_term(const std::string& text);
BadTerm bad_term(const Term& term, const std::string& why);
// An axis's values, but for the open ones.
std::vector<std::string> listed_values(const std::string& axis);

}  // namespace srgen

#define SRGEN_AXIS(name, form, values) ::srgen::declare_axis(#name, form, values);
