#include "engine/witnesses/rounding_modes.h"

#include <c10/util/ScopeExit.h>

#include <cfenv>

#include "engine/witnesses/one_thread.h"

namespace srgen {

std::vector<Values> in_each_rounding_mode(const Evidence& evidence) try {
  if (!evidence.trial.backend.device().is_cpu()) return {};
  // A mode is one thread's, and a thread that began under it would keep it.
  const OneThread one_thread;
  const auto restore =
      c10::make_scope_exit([usual = std::fegetround()] { std::fesetround(usual); });
  std::vector<Values> results;
  for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD}) {
    std::fesetround(mode);
    results.push_back(eager_on(evidence, evidence.run.inputs, {"rounding", "", "directed"}));
  }
  return results;
} catch (const Abstention&) {
  return {};
}

}  // namespace srgen
