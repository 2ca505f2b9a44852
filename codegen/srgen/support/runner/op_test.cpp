#include "runner/op_test.h"

#include <algorithm>
#include <chrono>

#include "runner/worker.h"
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

class OpTest {
 public:
  OpTest(const OpSpec& spec, const TestOptions& options)
      : spec_(spec), options_(options), worker_(spec, options.settings, options.timeout_seconds) {
    result_.op = spec.name;
    for (const Divergence& divergence : spec.divergences) {
      if (options.use_known && divergence.devices.count(options.settings.device_type()) &&
          divergence.since <= torch_version() && torch_version() < divergence.before) {
        divergences_.push_back(&divergence);
      }
    }
  }

  OpResult run(const std::string& only_case) {
    const bool is_whole = only_case.empty();
    const Outcome first = run_case(is_whole ? kBaseCase : only_case);
    if (first.verdict != Verdict::kFailed) result_.reason = first.message;
    if (first.verdict == Verdict::kUntestable || first.verdict == Verdict::kRejected) {
      const bool is_base = result_.cases.front().id == kBaseCase;
      result_.status = first.verdict == Verdict::kRejected && is_base ? "invalid" : "skipped";
      if (first.verdict == Verdict::kUntestable) result_.cases.clear();
      return result_;
    }
    if (is_whole) {
      for (const std::string& id : worker_.variations()) run_case(id);
      run_combinations();
      add_unexpected_passes();
    }
    result_.status = status();
    return result_;
  }

 private:
  Outcome run_case(const std::string& id) {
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

  Outcome outcome_of(const std::string& id) {
    for (const auto& [pattern, reason] : spec_.undefined) {
      if (Case(id).matches(pattern)) return {Verdict::kRejected, "undefined: " + reason};
    }
    return worker_.check(id);
  }

  // Pairs of variations that pass alone, so that a failure here is one that needs both.
  void run_combinations() {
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

  void add_unexpected_passes() {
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

  const char* status() const {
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

  const OpSpec& spec_;
  const TestOptions& options_;
  Worker worker_;
  std::vector<const Divergence*> divergences_;
  std::set<const Divergence*> confirmed_;
  OpResult result_;
};

}  // namespace

const char* CaseResult::label() const {
  if (outcome.verdict == Verdict::kFailed) return divergence.empty() ? "failed" : "known";
  return outcome.verdict == Verdict::kPassed ? "passed" : "rejected";
}

OpResult test_op(const OpSpec& spec, const std::string& only_case, const TestOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  OpResult result = OpTest(spec, options).run(only_case);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace srgen
