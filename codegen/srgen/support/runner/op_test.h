// One op's whole test: its cases, in a worker, judged against the known divergences.
#pragma once

#include "engine/engine.h"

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

// An empty `only_case` means all of them.
OpResult test_op(const OpSpec& spec, const std::string& only_case, const TestOptions& options);

}  // namespace srgen
