#include "engine/known/objections.h"

#include "engine/known/triggers.h"

namespace srgen {
namespace {

// A witness is content with a refusal, so that is none.
bool spoils_a_call(const Divergence& fault) {
  return std::ranges::any_of(fault.kinds, [](Kind kind) {
    return kind == Kind::layout_values || kind == Kind::precision_values ||
           (ends_the_process(kind) && owner_of(kind) == std::string("eager"));
  });
}

bool is_of_meta_alone(const Divergence& fault) {
  return fault.applies_to("meta", kTorchVersion) && !fault.applies_to("cpu", kTorchVersion) &&
         (fault.may_end_the_process() || fault.kinds.contains(Kind::cpu_shape) ||
          fault.kinds.contains(Kind::cpu_dtype) || fault.kinds.contains(Kind::cpu_type));
}

}  // namespace

std::string objection_to(const Trial& trial, const std::vector<Divergence>& faults, const Run& run,
                         const Values& arguments, const Term& term) {
  std::vector<Term> terms = trial.test_case.terms();
  std::erase_if(terms, [&](const Term& own) { return own.axis == term.axis; });
  terms.push_back(term);
  const Case other(std::move(terms));
  for (const auto& [pattern, reason] : trial.spec().undefined) {
    if (other.matches(pattern)) return term.text() + " is undefined: " + reason;
  }
  const Values results = products_of(trial.program, run);
  const auto meets = [&](const Divergence& fault, const Case& test_case, const Values& inputs) {
    return fault.covers(test_case) && is_triggered(fault, {trial.program, inputs, results});
  };
  for (const Divergence& fault : faults) {
    const bool objects =
        term.axis == "device"
            ? is_of_meta_alone(fault) && meets(fault, trial.test_case, arguments)
            // A fault that the case itself meets must still show.
            : spoils_a_call(fault) && meets(fault, other, arguments) &&
                  (fault.may_end_the_process() || !meets(fault, trial.test_case, run.inputs));
    if (objects) return term.text() + " meets the known fault " + fault.id;
  }
  return "";
}

}  // namespace srgen
