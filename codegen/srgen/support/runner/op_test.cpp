#include "runner/op_test.h"

#include <algorithm>
#include <chrono>

#include "spec/case.h"
#include "spec/random.h"

namespace srgen {
namespace {

bool covers(const Divergence& divergence, const std::string& case_id) {
  const Case test_case(case_id);
  return std::any_of(divergence.cases.begin(), divergence.cases.end(),
                     [&](const std::string& pattern) { return test_case.matches(pattern); });
}

// Two terms that set the same thing, or a term for one argument beside its form for all.
bool overlap(const Term& one, const Term& other) {
  return one.axis == other.axis &&
         (one.target == other.target || one.target.empty() || other.target.empty());
}

}  // namespace

OpTest::OpTest(const OpSpec& spec, const TestOptions& options)
    : spec_(spec), options_(options), worker_(spec, options.settings, options.timeout_seconds) {
  for (const Divergence& divergence : spec.divergences) {
    if (options.use_known && divergence.devices.count(options.settings.device_type()) &&
        tensor_layout_of_pattern(divergence.cases.front()) == options.settings.layout &&
        divergence.since <= torch_version() && torch_version() < divergence.before) {
      divergences_.push_back(&divergence);
    }
  }
}

OpResult OpTest::run(const std::string& only_case) {
  const auto start = std::chrono::steady_clock::now();
  result_ = {};
  result_.op = spec_.name;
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
  if (result_.status.empty()) result_.status = status();
  result_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result_;
}

// Sets the status if the case cannot be compared.
void OpTest::run_one(const std::string& id) {
  const Outcome outcome = run_case(id);
  if (outcome.verdict != Verdict::kFailed) result_.reason = outcome.message;
  if (outcome.verdict == Verdict::kRejected)
    result_.status = id == kBaseCase ? "invalid" : "skipped";
  if (outcome.verdict == Verdict::kUntestable) {
    result_.status = "skipped";
    result_.cases.clear();
  }
}

void OpTest::run_dense_cases() {
  run_one(kBaseCase);
  if (!result_.status.empty()) return;
  for (const std::string& id : worker_.variations()) run_case(id);
  run_combinations();
  for (const std::string& id : spec_.regressions) {
    // Unlike a variation, it was once valid: if it no longer runs, it guards nothing.
    const Outcome outcome = run_case(id);
    if (outcome.verdict != Verdict::kRejected || options_.settings.device != "cpu") continue;
    result_.cases.back().outcome = {Verdict::kFailed,
                                    "eager rejects this regression case: " + outcome.message,
                                    "stale_regression"};
  }
  add_unexpected_passes();
}

// Eager supports ragged batches only here and there, so no one case is the base.
void OpTest::run_ragged_cases() {
  try {
    for (const std::string& id : worker_.variations()) run_case(id);
  } catch (const std::runtime_error& error) {
    result_.status = "skipped";
    result_.reason = error.what();
    return;
  }
  const auto is_compared = [](const CaseResult& one) {
    return one.outcome.verdict == Verdict::kPassed || one.outcome.verdict == Verdict::kFailed;
  };
  if (std::any_of(result_.cases.begin(), result_.cases.end(), is_compared)) {
    add_unexpected_passes();
  } else {
    result_.status = "skipped";
    result_.reason =
        "eager rejects every ragged case, as in: " + result_.cases.front().outcome.message;
  }
}

Outcome OpTest::run_case(const std::string& id) {
  CaseResult result{id, outcome_of(id), ""};
  for (const Divergence* divergence : divergences_) {
    if (result.outcome.verdict == Verdict::kFailed &&
        divergence->kinds.count(result.outcome.kind) && covers(*divergence, id)) {
      confirmed_.insert(divergence);
      if (result.divergence.empty()) result.divergence = divergence->id;
    }
  }
  if (result_.kernel.empty()) result_.kernel = result.outcome.kernel;
  return result_.cases.emplace_back(std::move(result)).outcome;
}

Outcome OpTest::outcome_of(const std::string& id) {
  for (const auto& [pattern, reason] : spec_.undefined) {
    if (Case(id).matches(pattern)) return {Verdict::kRejected, "undefined: " + reason};
  }
  return worker_.check(id);
}

// Pairs of variations that pass alone, so that a failure here is one that needs both.
void OpTest::run_combinations() {
  std::vector<Term> passing;
  for (const CaseResult& result : result_.cases) {
    if (result.outcome.verdict == Verdict::kPassed && result.id != kBaseCase) {
      passing.push_back(Case(result.id).terms().front());
    }
  }
  std::vector<std::pair<size_t, size_t>> pairs;
  for (size_t i = 0; i < passing.size(); ++i) {
    for (size_t j = i + 1; j < passing.size(); ++j) {
      if (!overlap(passing[i], passing[j])) pairs.emplace_back(i, j);
    }
  }
  Random random = Random(options_.settings.seed).branch(spec_.name);
  for (int drawn = 0; drawn < options_.combinations && !pairs.empty(); ++drawn) {
    std::swap(pairs[random.below(pairs.size())], pairs.back());
    run_case(passing[pairs.back().first].text() + "," + passing[pairs.back().second].text());
    pairs.pop_back();
  }
}

void OpTest::add_unexpected_passes() {
  for (const Divergence* divergence : divergences_) {
    // A listed combination is seldom among those drawn, so it is run by name.
    for (const std::string& pattern : divergence->cases) {
      if (!confirmed_.count(divergence) && pattern.find(',') != std::string::npos &&
          pattern.find_first_of("*?[") == std::string::npos) {
        run_case(pattern);
      }
    }
    if (confirmed_.count(divergence) || divergence->intermittent) continue;
    const std::string message = "the known divergence '" + divergence->id +
                                "' no longer happens; remove the op from it, or end its range "
                                "of torch versions";
    result_.cases.push_back(
        {divergence->cases.front(), {Verdict::kFailed, message, "unexpected_pass"}, ""});
  }
}

const char* OpTest::status() const {
  std::set<std::string> new_failures;
  for (const CaseResult& result : result_.cases) {
    if (result.outcome.verdict == Verdict::kFailed && result.divergence.empty()) {
      new_failures.insert(result.outcome.kind);
    }
  }
  if (new_failures.count("crash")) return "crashed";
  if (new_failures.count("timeout")) return "timeout";
  if (!new_failures.empty()) return "failed";
  return confirmed_.empty() ? "passed" : "known";
}

const char* CaseResult::label() const {
  if (outcome.verdict == Verdict::kFailed) return divergence.empty() ? "failed" : "known";
  return outcome.verdict == Verdict::kPassed ? "passed" : "rejected";
}

}  // namespace srgen
