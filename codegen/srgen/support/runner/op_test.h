// One op's whole test: its cases, in a worker, judged against the known divergences.
#pragma once

#include "runner/worker.h"

namespace srgen {

struct TestOptions {
  Settings settings;
  bool use_known = true;
  int combinations = 4;
  double timeout_seconds = 20;
};

struct CaseResult {
  std::string id;
  Outcome outcome;
  std::string divergence;  // the known one that explains a failure

  // "passed", "failed", "known" or "rejected".
  const char* label() const;
};

struct OpResult {
  std::string op;
  std::string status;
  std::string kernel;
  std::string reason;
  std::vector<CaseResult> cases;
  double seconds = 0;
};

class OpTest {
 public:
  OpTest(const OpSpec& spec, const TestOptions& options);

  // An empty `only_case` means all of them.
  OpResult run(const std::string& only_case);
  Worker& worker() { return worker_; }

 private:
  void run_one(const std::string& id);
  void run_dense_cases();
  void run_ragged_cases();
  void run_combinations();
  void add_unexpected_passes();
  Outcome run_case(const std::string& id);
  Outcome outcome_of(const std::string& id);
  const char* status() const;

  const OpSpec& spec_;
  const TestOptions& options_;
  Worker worker_;
  std::vector<const Divergence*> divergences_;
  std::set<const Divergence*> confirmed_;
  OpResult result_;
};

}  // namespace srgen
