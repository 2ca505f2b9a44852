// Does an op that is written in Python keep what its schema and its fake kernel promise?
#include "engine/execute/python_host.h"
#include "engine/inputs/progress.h"
#include "engine/values/copy.h"
#include "engine/witnesses/witness.h"

namespace srgen {
namespace {

constexpr int kAfterTheWitnesses = 200;

MaybeFinding check_registration(const Evidence& evidence) {
  const Trial& trial = evidence.trial;
  if (!trial.objection_to || !host_offers("opcheck") || !is_witnessed(trial, evidence.run_index) ||
      !trial.backend.holds_data() || writes_over_an_input(trial.program, evidence.run)) {
    return {};
  }
  // Tracing costs a hundred calls, and another dtype or layout seldom takes another path.
  const bool traces = std::ranges::all_of(trial.test_case.terms(), [](const Term& term) {
    return term.axis == "arg" || term.axis == "case";
  });
  const c10::FunctionSchema& schema = trial.program.op->schema();
  announce(evidence.run.inputs);
  const Values complaint =
      ask_host("opcheck", {schema.name(), schema.overload_name(),
                           generic_list(replicate(evidence.run.inputs)), traces});
  if (complaint.empty()) return {};
  return Finding{Kind::opcheck, complaint[0].toStringRef()};
}

const Check kRegistration(Moment::kRuntimePassed, kAfterTheWitnesses, check_registration);

}  // namespace
}  // namespace srgen
