#include "engine/runtimes/static/triage/triage.h"

#include <chrono>

#include "engine/inputs/rejection.h"
#include "engine/runtimes/static/triage/cutout.h"
#include "engine/runtimes/static/triage/edits.h"
#include "engine/runtimes/static/triage/first_wrong.h"
#include "engine/runtimes/static/triage/known.h"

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

Verdict verdict_on(const Snippet& snippet, const Stage& stage) {
  try {
    return stage.judge(snippet);
  } catch (const Rejection& why) {
    return {Verdict::kRejected, why.what()};
  }
}

}  // namespace

std::string known_op_fault(const Snippet& snippet, const Verdict& verdict, const Stage& stage) try {
  std::vector<Sighting> sightings = sight_known_faults(snippet, stage);
  std::erase_if(sightings, [](const Sighting& one) { return one.fault->pattern != nullptr; });
  const std::string id = excuse_for(verdict, sightings);
  if (id.empty()) return "";
  Snippet rest = snippet.copy();
  steer_round_known_faults(rest, stage);
  return verdict_on(rest, stage).state == Verdict::kPassed ? id : "";
} catch (const Rejection&) {
  return "";  // the failure stands
}

Verdict triage(const Snippet& snippet, const Stage& stage, const TriageOptions& options) {
  std::set<std::string> sighted = ids_of(sight_known_faults(snippet, stage));
  if (sighted.empty() && !options.wants_cutout) return {};
  const auto isolated_verdict = [&](const Snippet& one) {
    const auto work = [&] { return verdict_on(one, stage); };
    if (options.isolation) return options.isolation(work);
    const Verdict found = work();
    if (stage.is_damaged()) throw std::runtime_error("memory is damaged");
    return found;
  };
  Verdict verdict = isolated_verdict(snippet);
  reject_unless(verdict.blames_the_runtime(), "it does not fail again");

  using Clock = std::chrono::steady_clock;
  // Halving that is cut short would name another node, and is short unless each step hangs.
  const bool may_take_long = stage.spec.is_model && verdict.kind != Kind::timeout;
  Clock::time_point deadline =
      may_take_long ? Clock::time_point::max() : Clock::now() + kTimeToShrink;
  // A memory fault shows in many kinds, so any kind will do, but no known fault may creep in.
  const StillFails still_fails = [&](const Snippet& candidate) -> std::optional<Verdict> {
    if (Clock::now() > deadline) return {};
    const Verdict found = isolated_verdict(candidate);
    if (!found.blames_the_runtime()) return {};
    const std::set<std::string> now = ids_of(sight_known_faults(candidate, stage));
    if (!std::includes(sighted.begin(), sighted.end(), now.begin(), now.end())) return {};
    return found;
  };

  Failure failure{snippet, verdict};
  const auto without_known_faults_but = [&](const std::set<std::string>& spared) {
    Snippet rest = snippet.copy();
    steer_round_known_faults(rest, stage, spared);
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
  if (stage.spec.is_model) {
    verdict = failure.verdict;
    verdict.node = find_first_wrong_node(failure, still_fails, stage);
    if (Clock::now() > deadline) verdict.node.reset();
    deadline = std::min(deadline, Clock::now() + kTimeToShrink);
  }
  shrink(failure, still_fails, stage, /*is_shortened=*/stage.spec.is_model);
  if (is_cured)
    verdict.divergence = excuse_for(failure.verdict, sight_known_faults(failure.snippet, stage));
  if (!verdict.divergence.empty() && stage.spec.is_model) {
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
  if (!options.wants_cutout) return {};
  // A model's owner wants to hear of the model's own result.
  Verdict& told = stage.spec.is_model ? verdict : failure.verdict;
  told.cutout = cutout_of(failure, still_fails, stage);
  return told;
}

}  // namespace srgen
