// A check is one file of this folder: one question about a run, registered as a Check.
#pragma once

#include "engine/execute/trial.h"
#include "spec/verdict.h"

namespace srgen {

// When a check is asked.
enum class Moment {
  kRunReturned,    // the executor's results are fresh
  kRunFinished,    // the caller is done with the results that the executor takes back
  kLaterRunsDone,  // about each run but the last
  kRuntimePassed,  // about the reference itself, so `seen` is the reference's
};

struct Evidence {
  const Trial& trial;
  const Run& run;
  const Observation& seen;
  Executor* executor = nullptr;
  const Run* on_cpu = nullptr;  // the same run there, if this is another device
  size_t run_index = 0;
};

struct Check {
  using Question = std::function<MaybeFinding(const Evidence&)>;

  // Those of one moment are asked in order of place, until one has a finding that stands.
  Check(Moment moment, int place, Question question);
};

MaybeFinding ask_checks(Moment moment, const Evidence& evidence,
                        const std::function<bool(const Finding&)>& stands);

// For two calls on one device. Off the CPU, atomic sums round otherwise in each.
Criteria criteria_for(const Spec& spec, Comparison how, const IValue& expected);
// How a result on another device is held to the CPU's.
Comparison comparison_across_devices(const Evidence& evidence, size_t result);
// Each result as the row says to compare it.
MaybeFinding compare_results(const Spec& spec, const Values& actual, const Values& expected);
// These two are asked again after later runs.
MaybeFinding check_results(const Evidence& evidence);
MaybeFinding check_arguments(const Evidence& evidence);
MaybeFinding check_out_form(const Evidence& evidence);
// Also asked when eager disagrees with itself, which is no excuse if a row says what is right.
MaybeFinding check_row_reference(const Evidence& evidence);
// For a run that eager refuses.
MaybeFinding check_refusal_against_row_reference(const Trial& trial, const RefusedRun& refused);
// What that expression gives, if there is one. Eager's result stands in where it only rounds apart.
std::optional<Values> row_reference_values(const Trial& trial, const Run& run);

}  // namespace srgen
