// Did the runtime make of the graph what the row says: `has`, `lacks` and `refused`?
#include "engine/checks/check.h"
#include "engine/runtimes/static/executor.h"

namespace srgen {
namespace {

MaybeFinding check_passes(const Evidence& evidence) {
  const Trial& trial = evidence.trial;
  const Spec& spec = trial.spec();
  const auto* executor = dynamic_cast<const StaticExecutor*>(evidence.executor);
  if (!executor) return {};
  if (!spec.refused.empty() && !executor->kernel().empty()) {
    return Finding{Kind::passes, "the runtime accepts the graph, which it should refuse"};
  }
  // Another case may fold a branch away. The planner has settled by the last run.
  if (spec.has.size() + spec.lacks.size() == 0 || !trial.test_case.is_base() ||
      &evidence.run != &trial.runs.back()) {
    return {};
  }
  const std::optional<std::set<std::string>> contents = executor->contents();
  if (!contents) return {};
  const std::string listed = joined({contents->begin(), contents->end()}, " ");
  for (const std::string& kind : spec.has) {
    if (contents->count(kind)) continue;
    return Finding{Kind::passes,
                   c10::str("after the passes there is no ", kind, ", only ", listed)};
  }
  for (const std::string& kind : spec.lacks) {
    if (!contents->count(kind)) continue;
    return Finding{Kind::passes, c10::str("after the passes there is ", kind, ", among ", listed)};
  }
  return {};
}

const Check kRowsPasses(Moment::kRunFinished, 20, check_passes);

}  // namespace
}  // namespace srgen
