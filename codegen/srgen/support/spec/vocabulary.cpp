#include "spec/vocabulary.h"

#include <stdexcept>

namespace srgen {
namespace {

constexpr const char* kOutcomeNames[] = {
#define SRGEN_OUTCOME(name) #name,
#include "srgen/vocabulary.def"
};

constexpr struct {
  const char *name, *owner;
} kKinds[] = {
#define SRGEN_KIND(name, owner) {#name, #owner},
#include "srgen/vocabulary.def"
};

}  // namespace

const char* name_of(Outcome outcome) { return kOutcomeNames[static_cast<int>(outcome)]; }
const char* name_of(Kind kind) { return kKinds[static_cast<int>(kind)].name; }
const char* owner_of(Kind kind) { return kKinds[static_cast<int>(kind)].owner; }

bool ends_the_process(Kind kind) {
  const std::string name = name_of(kind);
  return name.ends_with("crash") || name.ends_with("timeout") || name.ends_with("overflow");
}

bool is_about_results(Kind kind) {
  const std::string name = name_of(kind);
  return name.ends_with("values") || name.ends_with("type") || name.ends_with("shape");
}

Kind kind_named(const std::string& name) {
  for (size_t i = 0; i < std::size(kKinds); ++i) {
    if (name == kKinds[i].name) return static_cast<Kind>(i);
  }
  throw std::invalid_argument("unknown kind of failure '" + name + "'");
}

}  // namespace srgen
