#include "engine/runtimes/static/triage/triage.h"

#include <chrono>

#include "engine/inputs/rejection.h"
#include "engine/runtimes/static/triage/edits.h"
#include "engine/runtimes/static/triage/first_wrong.h"
#include "engine/runtimes/static/triage/known.h"
#include "engine/runtimes/static/triage/reduced_program.h"

namespace srgen {
namespace {

// Each step towards a smaller hang costs a whole time-out.
constexpr std::chrono::seconds kTimeToShrink{60};

std::set<std::string> ids_of(const std::vector<Sighting>& sightings) {
  std::set<std::string> ids;
  for (const Sighting& one : sightings) ids.insert(one.fault->divergence.id);
  return ids;
}

std::string excuse_for(const Verdict& verdict, const std::vector<Sighting>& sightings) {
  for (const Sighting& one : sightings) {
    if (one.fault->divergence.explains(verdict.kind, verdict.message))
      return one.fault->divergence.id;
  }
  return "";
}

Verdict verdict_on(const BoundGraph& bound, const GraphContext& context) {
  try {
    return context.judge(bound);
  } catch (const Rejection& why) {
    return {Verdict::kRejected, why.what()};
  }
}

}  // namespace

std::string known_op_fault(const BoundGraph& bound, const Verdict& verdict,
                           const GraphContext& context) try {
  std::vector<Sighting> sightings = sight_known_faults(bound, context);
  std::erase_if(sightings, [](const Sighting& one) { return one.fault->pattern != nullptr; });
  const std::string id = excuse_for(verdict, sightings);
  if (id.empty()) return "";
  BoundGraph rest = bound.copy();
  steer_round_known_faults(rest, context);
  return verdict_on(rest, context).state == Verdict::kPassed ? id : "";
} catch (const Rejection&) {
  return "";  // the failure stands
}

Verdict triage(const BoundGraph& bound, const GraphContext& context, const TriageOptions& options) {
  std::set<std::string> sighted = ids_of(sight_known_faults(bound, context));
  if (sighted.empty() && !options.wants_reduction) return {};
  const auto isolated_verdict = [&](const BoundGraph& one) {
    const auto work = [&] { return verdict_on(one, context); };
    if (options.isolation) return options.isolation(work);
    const Verdict found = work();
    if (context.is_damaged()) throw std::runtime_error("memory is damaged");
    return found;
  };
  Verdict verdict = isolated_verdict(bound);
  reject_unless(verdict.blames_the_runtime(), "it does not fail again");

  using Clock = std::chrono::steady_clock;
  // Halving that is cut short would name another node, and is short unless each step hangs.
  const bool may_take_long = context.spec.is_model && verdict.kind != Kind::timeout;
  Clock::time_point deadline =
      may_take_long ? Clock::time_point::max() : Clock::now() + kTimeToShrink;
  // A memory fault shows in many kinds, so any kind will do, but no known fault may creep in.
  const StillFails still_fails = [&](const BoundGraph& candidate) -> std::optional<Verdict> {
    if (Clock::now() > deadline) return {};
    const Verdict found = isolated_verdict(candidate);
    if (!found.blames_the_runtime()) return {};
    const std::set<std::string> now = ids_of(sight_known_faults(candidate, context));
    if (!std::includes(sighted.begin(), sighted.end(), now.begin(), now.end())) return {};
    return found;
  };

  Failure failure{bound, verdict};
  const auto without_known_faults_but = [&](const std::set<std::string>& spared) {
    BoundGraph rest = bound.copy();
    steer_round_known_faults(rest, context, spared);
    return Failure{rest, isolated_verdict(rest)};
  };
  bool is_cured = false;
  if (!sighted.empty()) {  // a known fault must not hide a new one beside it
    const Failure rest = without_known_faults_but({});
    is_cured = rest.verdict.state == Verdict::kPassed;
    if (rest.verdict.blames_the_runtime()) {
      failure = rest;
      sighted.clear();
    }
  }
  if (context.spec.is_model) {
    verdict = failure.verdict;
    verdict.node = find_first_wrong_node(failure, still_fails, context);
    if (Clock::now() > deadline) verdict.node.reset();
    deadline = std::min(deadline, Clock::now() + kTimeToShrink);
  }
  shrink(failure, still_fails, context, /*is_shortened=*/context.spec.is_model);
  if (is_cured)
    verdict.divergence = excuse_for(failure.verdict, sight_known_faults(failure.bound, context));
  if (!verdict.divergence.empty() && context.spec.is_model) {
    // Its owner must hear of each fault that does harm, not only of the first.
    verdict.causes = {verdict.divergence};
    std::set<std::string> harmless;
    for (const std::string& id : sighted) {
      if (id == verdict.divergence) continue;
      harmless.insert(id);
      if (without_known_faults_but(harmless).verdict.state == Verdict::kPassed) continue;
      harmless.erase(id);
      verdict.causes.push_back(id);
    }
  }
  if (!verdict.divergence.empty()) return verdict;
  if (!options.wants_reduction) return {};
  // A model's owner wants to hear of the model's own result.
  Verdict& told = context.spec.is_model ? verdict : failure.verdict;
  told.reduced = reduced_program_of(failure, still_fails, context);
  return told;
}

}  // namespace srgen
