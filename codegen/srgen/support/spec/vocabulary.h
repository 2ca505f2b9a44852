// The words of vocabulary.def, as types.
#pragma once

#include <string>

namespace srgen {

enum class Outcome {
#define SRGEN_OUTCOME(name) name,
#include "srgen/vocabulary.def"
};

enum class Kind {
#define SRGEN_KIND(name, owner) name,
#include "srgen/vocabulary.def"
};

const char* name_of(Outcome outcome);
const char* name_of(Kind kind);
// Whose fault this kind of failure is as a rule.
const char* owner_of(Kind kind);
// A crash, a hang or a write outside a tensor.
bool ends_the_process(Kind kind);
// Whether it says that a result is not the right one.
bool is_about_results(Kind kind);
// Throws std::invalid_argument if there is none.
Kind kind_named(const std::string& name);

}  // namespace srgen
