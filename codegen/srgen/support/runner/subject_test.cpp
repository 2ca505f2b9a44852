#include "runner/subject_test.h"

#include <algorithm>
#include <chrono>
#include <functional>

#include "runner/follow_up.h"
#include "spec/case.h"
#include "spec/errors.h"
#include "spec/random.h"
#include "spec/runtime_description.h"

namespace srgen {
namespace {

// Two terms that set the same thing, or a term for one argument beside its form for all.
bool overlap(const Term& one, const Term& other) {
  return one.axis == other.axis &&
         (one.target == other.target || one.target.empty() || other.target.empty());
}

}  // namespace

SubjectTest::SubjectTest(Spec spec, const TestOptions& options)
    : subject_{spec.name, !spec.is_op()},
      spec_(std::move(spec)),
      options_(options),
      lease_(spec_, options.settings, options.timeout_seconds),
      divergences_(divergences_here(spec_, options.settings)) {}

// What another op left behind must not fail this one. All its cases are repeated, as a fault may
// need the earlier ones; a lone case cannot be. A device's context costs too much to renew.
TestResult SubjectTest::run(const std::string& only_case) {
  if (worker_.is_inherited() && options_.settings.device == "cpu") {
    if (only_case.empty()) {
      const std::string status = run_once(only_case).status;
      if (status == "passed" || status == "known" || status == "skipped") return result_;
    }
    worker_.process().stop();
  }
  return run_once(only_case);
}

const TestResult& SubjectTest::run_once(const std::string& only_case) {
  const auto start = std::chrono::steady_clock::now();
  result_ = {subject_};
  is_one_case_ = !only_case.empty();
  confirmed_.clear();
  if (options_.settings.layout != kStrided && spec_.nesting.reference.empty()) {
    result_.status = "skipped";
    result_.reason = "it has no ragged cases: it is not pointwise, and no row says `nested`";
  } else if (!only_case.empty()) {
    run_one(only_case);
  } else if (options_.settings.layout == kStrided) {
    run_dense_cases();
  } else {
    run_ragged_cases();
  }
  if (result_.status.empty()) skip_if_all_is_declined();
  if (result_.status.empty()) result_.status = status();
  result_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result_;
}

// Sets the status if the case cannot be compared.
void SubjectTest::run_one(const std::string& id) {
  Verdict verdict = run_case(id);
  if (id == kBaseCase && verdict.fails_with(Kind::bad_row)) {
    verdict.state = result_.cases.back().verdict.state = Verdict::kRejected;
  }
  if (verdict.state != Verdict::kFailed && verdict.state != Verdict::kDeclined)
    result_.reason = verdict.message;
  if (verdict.state == Verdict::kBadTerm) result_.status = "skipped";
  if (verdict.state == Verdict::kRejected) {
    const bool is_the_rows_fault = id == kBaseCase && !known_danger_of(Case(id)) &&
                                   !verdict.message.starts_with(kUnexportable);
    result_.status = is_the_rows_fault ? "invalid" : "skipped";
  }
  if (verdict.state == Verdict::kBadSource) result_.status = "invalid";
  if (verdict.state == Verdict::kUntestable) {
    result_.status = "skipped";
    result_.unimplemented = verdict.unimplemented;
    result_.cases.clear();
  }
}

// Sets the status if they cannot be listed.
bool SubjectTest::run_variations() {
  const Answer listing = ask(worker_, {"variations"});
  if (listing.verdict.state != Verdict::kPassed) {
    result_.status = listing.verdict.state == Verdict::kUntestable ? "skipped" : "invalid";
    result_.reason = listing.verdict.message;
  }
  for (const std::string& id : listing.ids) run_case(id);
  return result_.status.empty();
}

// Whether the case has runs, which the runtime now expects.
bool SubjectTest::announce(const std::string& id) {
  return described_runtime().compiles_in_batches && !reason_to_leave_out(Case(id)) &&
         worker_.exchange({"expect", {}, id}).verdict.state == Verdict::kPassed;
}

// The pairs are drawn now, from the variations that have runs, so that they share the batch.
void SubjectTest::announce_cases() {
  if (!announce(kBaseCase)) return;
  std::vector<std::string> ids;
  for (const std::string& id : ask(worker_, {"variations"}).ids) {
    if (announce(id)) ids.push_back(id);
  }
  announced_pairs_ = pairs_among(ids);
  for (const auto& [one, other] : *announced_pairs_) announce(one + "," + other);
}

void SubjectTest::run_dense_cases() {
  announce_cases();
  run_one(kBaseCase);
  if (!result_.status.empty()) return;
  if (options_.invalid != InvalidInputs::kOnly) run_valid_cases();
  if (result_.status.empty()) run_invalid_cases();
}

void SubjectTest::run_valid_cases() {
  if (!run_variations()) return;
  retry_declined_variations();
  run_combinations();
  for (const std::string& id : spec_.regressions) {
    // Unlike a variation, it was once valid: if it no longer runs, it guards nothing.
    const Verdict verdict = run_case(id);
    const bool is_refused = verdict.state == Verdict::kRejected && is_on_the_rows_device() &&
                            !known_danger_of(Case(id));
    if (!is_refused && verdict.state != Verdict::kBadTerm) continue;
    const char* lead = is_refused ? "eager rejects this regression case: " : "";
    result_.cases.back().verdict = {Verdict::kFailed, lead + verdict.message,
                                    Kind::stale_regression};
  }
  add_unexpected_passes();
  if (!options_.settings.replay_from.empty() && spec_.is_op()) run_recorded_cases();
}

// Those that this build has not run already.
void SubjectTest::run_recorded_cases() {
  const Answer listing = ask(worker_, {"recorded"});
  if (listing.verdict.state != Verdict::kPassed)
    result_.cases.push_back({kBaseCase, listing.verdict});
  for (const CaseResult& one : result_.cases) {
    if (one.outcome() == Outcome::passed && !listing.ids.empty() &&
        !std::ranges::count(listing.ids, one.id))
      result_.not_recorded.push_back(one.id);
  }
  for (const std::string& id : listing.ids) {
    try {
      if (!std::ranges::count(result_.cases, id, &CaseResult::id)) run_case(id);
      if (std::ranges::find(result_.cases, id, &CaseResult::id)->outcome() != Outcome::rejected)
        continue;
    } catch (const BadTerm&) {  // of another release of srgen
    }
    result_.only_recorded.push_back(id);
  }
}

// They come last, so that they damage no other case. Their good runs are the base case's, so they
// need it to pass, and are never all that an op has passed.
void SubjectTest::run_invalid_cases() {
  const bool has_own_kernel = described_runtime().is_own(result_.kernel);
  if (!spec_.is_op() || result_.cases.front().outcome() != Outcome::passed ||
      (options_.invalid == InvalidInputs::kOwnKernels && !has_own_kernel)) {
    return;
  }
  const Answer listing = ask(worker_, {"invalid"});
  if (listing.verdict.state != Verdict::kPassed) {
    result_.status = "invalid";
    result_.reason = listing.verdict.message;
  }
  for (const std::string& id : listing.ids) run_case(id);
  add_unexpected_passes(/*of_invalid_cases=*/true);
  if (options_.settings.device == "cpu") worker_.process().stop();  // nor the next op
}

// Eager supports ragged batches only here and there, so no one case is the base.
void SubjectTest::run_ragged_cases() {
  if (!run_variations()) return;
  if (result_.has_compared()) {
    add_unexpected_passes();
  } else {
    result_.status = "skipped";
    result_.reason =
        "eager rejects every ragged case, as in: " + result_.cases.front().verdict.message;
  }
}

Verdict SubjectTest::run_case(const std::string& id) {
  worker_.set_timeout(timeout_for(Case(id)));
  CaseResult result{id, verdict_on(id)};
  worker_.set_timeout(options_.timeout_seconds);
  confirmed_.insert(result.verdict.met.begin(), result.verdict.met.end());
  // The engine's judge does not see a crash, nor a failure that leaves no trial.
  for (const Divergence& divergence : divergences_) {
    if (result.verdict.state == Verdict::kFailed && !divergence.needs_the_inputs() &&
        divergence.covers(Case(id)) && divergence.is_in(result.verdict.kernel) &&
        divergence.explains(result.verdict.kind, result.verdict.message)) {
      confirmed_.insert(divergence.position);
      if (result.verdict.divergence.empty()) result.verdict.divergence = divergence.id;
    }
  }
  if (result.outcome() == Outcome::failed && ends_the_process(result.verdict.kind))
    result.verdict = with_triggers_asked(id, result.verdict);
  if (result.outcome() == Outcome::failed && !spec_.is_op())
    result.verdict = shrunk_unless_a_repeat(id, result.verdict);
  // A known fault gives a model's callers wrong answers all the same.
  const auto is_accepted = [&](const std::string& cause) {
    return options_.settings.accepted.contains(cause);
  };
  if (!std::ranges::all_of(result.verdict.causes, is_accepted)) result.verdict.divergence.clear();
  if (result_.kernel.empty()) result_.kernel = result.verdict.kernel;
  return result_.cases.emplace_back(std::move(result)).verdict;
}

// A drawn program repeats an earlier failure if it passes without the ops that were left of that.
Verdict SubjectTest::shrunk_unless_a_repeat(const std::string& id, Verdict failure) {
  for (const std::string& kinds :
       failure.blames_the_runtime() ? shrunk_to_ : decltype(shrunk_to_)()) {
    if (worker_.exchange({"test_without", {}, id, kinds}).verdict.state != Verdict::kPassed)
      continue;
    failure.repeats = kinds;
    return failure;
  }
  const Verdict verdict = triage(worker_, id, failure);
  const bool is_drawn = spec_.drawing.nodes > 0;
  if (is_drawn && verdict.reduced && !std::ranges::count(shrunk_to_, verdict.reduced->nodes))
    shrunk_to_.push_back(verdict.reduced->nodes);
  return verdict;
}

// Where a hang would be excused anyway, a long wait for it proves nothing.
double SubjectTest::timeout_for(const Case& test_case) const {
  constexpr double kSecondsForAKnownHang = 0.25;
  const bool is_known = std::ranges::any_of(divergences_, [&](const Divergence& fault) {
    return fault.kinds.contains(Kind::timeout) && !fault.trigger && !fault.message &&
           fault.covers(test_case);
  });
  return is_known ? std::min(kSecondsForAKnownHang, options_.timeout_seconds)
                  : options_.timeout_seconds;
}

// A death leaves no call to look at, so the case runs again without the runs that have a trigger.
Verdict SubjectTest::with_triggers_asked(const std::string& id, Verdict failure) {
  std::optional<Verdict> rest;
  for (const Divergence& fault : divergences_) {
    if (!fault.trigger || !fault.covers(Case(id)) || !fault.explains(failure.kind, failure.message))
      continue;
    if (!rest) rest = ask(worker_, {"test_around", {}, id}).verdict;
    if (!rest->met.contains(fault.position)) continue;
    confirmed_.insert(fault.position);
    if (rest->state == Verdict::kFailed && rest->divergence.empty()) {
      rest->message = "without the runs that meet " + fault.id + ": " + rest->message;
      return *rest;
    }
    if (failure.divergence.empty()) failure.divergence = fault.id;
  }
  return failure;
}

std::optional<std::string> SubjectTest::reason_to_leave_out(const Case& test_case) const {
  for (const auto& [pattern, reason] : spec_.undefined) {
    if (test_case.matches(pattern)) return "undefined: " + reason;
  }
  const Divergence* danger = known_danger_of(test_case);
  if (!danger) return {};
  return "left out under a checker, for the known fault " + danger->id;
}

Verdict SubjectTest::verdict_on(const std::string& id) {
  const Case test_case(id);
  if (const auto reason = reason_to_leave_out(test_case)) return {Verdict::kRejected, *reason};
  if (known_danger_of(test_case, /*by_trigger=*/true))
    return ask(worker_, {"test_around", {}, id}).verdict;
  if (test_case.is_invalid()) return check_with_care(worker_, id);
  const Verdict verdict = ask(worker_, {"test", {}, id}).verdict;
  const bool is_named = test_case.terms().size() == 1 && !test_case.get("case").empty();
  if (!is_named || verdict.state != Verdict::kRejected || !is_on_the_rows_device() ||
      verdict.message.starts_with(kUnexportable)) {
    return verdict;
  }
  return {Verdict::kFailed, "eager rejects this named case: " + verdict.message,
          Kind::rejected_case};
}

// With no padding or no fork, such a case would damage or end those after it.
const Divergence* SubjectTest::known_danger_of(const Case& test_case, bool by_trigger) const {
  if (options_.settings.pads_tensors || is_one_case_) return nullptr;
  for (const Divergence& divergence : divergences_) {
    if (divergence.may_end_the_process() && (divergence.trigger != nullptr) == by_trigger &&
        divergence.covers(test_case)) {
      return &divergence;
    }
  }
  return nullptr;
}

// Elsewhere, a row is not to blame for what eager refuses.
bool SubjectTest::is_on_the_rows_device() const {
  return options_.settings.device_type() == (spec_.only_on.empty() ? "cpu" : spec_.only_on);
}

// A kernel that declines the base case's dtype or argument declines most variations for that alone.
// So each is tried again beside the first term that the kernel takes.
void SubjectTest::retry_declined_variations() {
  if (result_.cases.front().outcome() != Outcome::declined) return;
  const std::vector<CaseResult> singles(result_.cases.begin() + 1, result_.cases.end());
  const auto taken = std::ranges::find_if(singles, [](const CaseResult& one) {
    return one.outcome() == Outcome::passed && !one.id.starts_with("shape=") &&
           Case(one.id).terms().size() == 1;
  });
  if (taken == singles.end()) return;
  const auto overlaps = std::bind_front(overlap, Case(taken->id).terms().front());
  std::vector<std::string> ids;
  for (const CaseResult& one : singles) {
    const Case variation(one.id);
    if (one.outcome() == Outcome::declined && std::ranges::none_of(variation.terms(), overlaps))
      ids.push_back(taken->id + "," + one.id);
  }
  for (const std::string& id : ids) announce(id);
  for (const std::string& id : ids) run_case(id);
}

// Those of a buffer are left to the fuzzer: which faults a pair of them meets depends too much on
// the seed.
SubjectTest::Pairs SubjectTest::pairs_among(const std::vector<std::string>& ids) const {
  std::vector<Term> terms;
  for (const std::string& id : ids) {
    const Case variation(id);
    if (variation.terms().size() == 1 && !spec_.varies_a_buffer(variation))
      terms.push_back(variation.terms().front());
  }
  std::vector<std::pair<size_t, size_t>> pairs;
  for (size_t i = 0; i < terms.size(); ++i) {
    for (size_t j = i + 1; j < terms.size(); ++j) {
      if (!overlap(terms[i], terms[j])) pairs.emplace_back(i, j);
    }
  }
  Pairs drawn;
  Random random = Random(options_.settings.seed).branch(spec_.name);
  while (std::ssize(drawn) < options_.combinations && !pairs.empty()) {
    std::swap(pairs[random.below(pairs.size())], pairs.back());
    drawn.emplace_back(terms[pairs.back().first].text(), terms[pairs.back().second].text());
    pairs.pop_back();
  }
  return drawn;
}

// Pairs of variations that pass alone, so that a failure here is one that needs both.
void SubjectTest::run_combinations() {
  std::vector<std::string> passing;
  for (const CaseResult& result : result_.cases) {
    if (result.verdict.state == Verdict::kPassed) passing.push_back(result.id);
  }
  for (const auto& [one, other] : announced_pairs_ ? *announced_pairs_ : pairs_among(passing)) {
    const std::string pair = one + "," + other;  // which an axis may have given as a variation
    if (std::ranges::count(passing, one) && std::ranges::count(passing, other) &&
        !std::ranges::count(result_.cases, pair, &CaseResult::id)) {
      run_case(pair);
    }
  }
}

void SubjectTest::skip_if_all_is_declined() {
  const auto declined = std::ranges::find(result_.cases, Outcome::declined, &CaseResult::outcome);
  if (result_.has_compared() || declined == result_.cases.end()) return;
  result_.status = "skipped";
  result_.reason = "the runtime declines it: " + declined->verdict.message;
}

const char* SubjectTest::status() const {
  std::set<Kind> new_failures;
  for (const CaseResult& result : result_.cases) {
    if (result.verdict.state == Verdict::kFailed && result.verdict.divergence.empty()) {
      new_failures.insert(result.verdict.kind);
    }
  }
  if (new_failures.count(Kind::crash) || new_failures.count(Kind::eager_crash)) return "crashed";
  if (new_failures.count(Kind::timeout) || new_failures.count(Kind::eager_timeout))
    return "timeout";
  if (!new_failures.empty()) return "failed";
  const auto is_known = [](const CaseResult& one) { return one.outcome() == Outcome::known; };
  return std::any_of(result_.cases.begin(), result_.cases.end(), is_known) ? "known" : "passed";
}

bool TestResult::has_compared() const {
  return std::ranges::any_of(cases, &CaseResult::was_compared);
}

Outcome CaseResult::outcome() const {
  if (verdict.state == Verdict::kFailed)
    return verdict.divergence.empty() ? Outcome::failed : Outcome::known;
  if (verdict.state == Verdict::kDeclined) return Outcome::declined;
  return verdict.state == Verdict::kPassed ? Outcome::passed : Outcome::rejected;
}

}  // namespace srgen
