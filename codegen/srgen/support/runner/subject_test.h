// The whole test of an op or a program: its cases, in a worker, judged against the known
// divergences.
#pragma once

#include "runner/worker_lease.h"

namespace srgen {

// Which ops get the cases that break an input.
enum class InvalidInputs {
  kOwnKernels,
  kEveryOp,
  kOnly,  // every op, with no other case but its base
};

struct TestOptions {
  Settings settings;
  int combinations = 4;
  double timeout_seconds = 20;
  InvalidInputs invalid = InvalidInputs::kOwnKernels;
};

class SubjectTest {
 public:
  SubjectTest(const Subject& subject, const TestOptions& options)
      : SubjectTest(spec_for(subject, options.settings), options) {}
  SubjectTest(Spec spec, const TestOptions& options);

  // An empty `only_case` means all of them.
  TestResult run(const std::string& only_case);
  const Subject& subject() const { return subject_; }
  Worker& worker() { return worker_; }

 private:
  using Pairs = std::vector<std::pair<std::string, std::string>>;

  const TestResult& run_once(const std::string& only_case);
  bool announce(const std::string& id);
  void announce_cases();
  void run_one(const std::string& id);
  bool run_variations();
  void run_dense_cases();
  void run_valid_cases();
  void run_ragged_cases();
  void retry_declined_variations();
  Pairs pairs_among(const std::vector<std::string>& ids) const;
  void run_combinations();
  void run_recorded_cases();
  void run_invalid_cases();
  void add_unexpected_passes(bool of_invalid_cases = false);
  void seek_with_other_values(const Divergence& divergence);
  const Divergence* known_danger_of(const Case& test_case, bool by_trigger = false) const;
  double timeout_for(const Case& test_case) const;
  Verdict run_case(const std::string& id);
  Verdict shrunk_unless_a_repeat(const std::string& id, Verdict failure);
  Verdict with_triggers_asked(const std::string& id, Verdict failure);
  std::optional<std::string> reason_to_leave_out(const Case& test_case) const;
  Verdict verdict_on(const std::string& id);
  bool is_on_the_rows_device() const;
  void skip_if_all_is_declined();
  const char* status() const;

  const Subject subject_;
  const Spec spec_;
  const TestOptions& options_;
  const WorkerLease lease_;
  Worker& worker_ = lease_.worker();
  const std::vector<Divergence> divergences_;
  std::set<size_t> confirmed_;  // their positions
  std::optional<Pairs> announced_pairs_;
  std::vector<std::string> shrunk_to_;  // the kinds of node of each failure so far
  TestResult result_;
  bool is_one_case_ = false;
};

}  // namespace srgen
