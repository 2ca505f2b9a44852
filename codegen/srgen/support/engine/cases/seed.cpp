#include "engine/cases/seed.h"

namespace srgen {

Random random_of(const Case& test_case, const Settings& settings) {
  const std::string& own = test_case.get("seed");
  return Random(own.empty() ? settings.seed : std::stoull(own));
}

}  // namespace srgen
