// Is each argument as the reference left it?
#include "engine/checks/graph_rounding.h"
#include "engine/checks/independent.h"

namespace srgen {

MaybeFinding check_arguments(const Evidence& evidence) {
  const Run& run = evidence.run;
  size_t written = 0;
  for (size_t i = 0; i < run.inputs.size(); ++i) {
    const c10::Argument& argument = evidence.trial.program.arguments()[i];
    const IValue& actual = evidence.seen.arguments[i];
    const IValue& expected = run.reference.arguments[i];
    // How far an op gets before it refuses is its own affair.
    if (run.is_broken && (is_written(argument) || !is_untouched(expected, run.inputs[i]))) continue;
    const auto pick = [i](const Observation& one) { return one.arguments[i]; };
    MaybeFinding finding;
    if (is_written(argument) && is_independent(evidence)) {
      finding = compare_independent(evidence, pick, written++);
    } else if (is_written(argument)) {
      const Spec& spec = evidence.trial.spec();
      finding = compare(actual, expected,
                        criteria_for(spec, comparison_of(spec.compare, written++), expected));
    } else if (!is_untouched(expected, run.inputs[i]) ||
               (!evidence.trial.program.op && is_container(expected))) {
      // The schema is silent, as batch_norm's is about its statistics and a graph's always is.
      // A graph may also replace a container's item by an equal one.
      finding = compare_with_reference(evidence, pick, Comparison::kValues);
    } else if (!is_untouched(actual, run.inputs[i])) {
      const MaybeFinding how = compare(actual, run.inputs[i], {Comparison::kValues});
      finding = Finding{Kind::input_changed, "was changed" + (how ? ": " + how->message : "")};
    }
    if (finding) return located("argument " + argument.name(), finding);
  }
  return {};
}

const Check kArguments(Moment::kRunReturned, 20, check_arguments);

}  // namespace srgen
