// What Python, a binary and its forked workers say to each other. protocol.h spells it.
#pragma once

#include <vector>

#include "spec/spec.h"
#include "spec/verdict.h"

namespace srgen {

struct Request {
  // "test", "test_around", "test_without", "expect", "variations", "invalid", "recorded", "save",
  // "draw", "nodes", "turn", "triage" or "triage_in_forks"
  std::string action;
  Subject subject{};
  std::string case_id{};    // for a test, "" means every case
  std::string path{};       // for "test_without", the kinds of node
  Spec::Drawing drawing{};  // makes the subject the programs that are drawn so
};

// To any request but Python's for a test.
struct Answer {
  Verdict verdict{};
  std::vector<std::string> ids{};
  bool is_poisoned = false;
  NodeCounts nodes{};
};

struct CaseResult {
  std::string id;
  Verdict verdict;

  Outcome outcome() const;
  bool was_compared() const {
    return verdict.state == Verdict::kPassed || verdict.state == Verdict::kFailed;
  }
};

// To Python's request for a test.
struct TestResult {
  Subject subject;
  std::string status{};
  std::string kernel{};
  std::string reason{};
  std::vector<CaseResult> cases{};
  double seconds = 0;
  // In a replay: the cases that were not compared, as only one of the two builds has them.
  std::vector<std::string> only_recorded{}, not_recorded{};
  std::string unimplemented{};  // see Verdict

  bool has_compared() const;
  // Whether the one case that was asked for names something that the subject lacks.
  bool has_bad_term() const {
    return cases.size() == 1 && cases[0].verdict.state == Verdict::kBadTerm;
  }
};

}  // namespace srgen
