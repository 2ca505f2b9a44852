#include "engine/witnesses/witness.h"

#include "engine/checks/soundness.h"
#include "engine/values/copy.h"

namespace srgen {
namespace {

constexpr int kPlaceOfWitnesses = 100;  // after the checks whose findings say more

}  // namespace

Witness::Witness(const char* name, int place, Testimony (*testify)(const Evidence&)) {
  Check(Moment::kRuntimePassed, kPlaceOfWitnesses + place, [=](const Evidence& evidence) {
    const Trial& trial = evidence.trial;
    Testimony testimony;
    if (!trial.objection_to || !is_witnessed(trial, evidence.run_index)) return testimony.finding;
    try {
      const auto excused = trial.spec().rightly_differs.find(name);
      if (excused != trial.spec().rightly_differs.end()) throw Abstention{excused->second};
      testimony = testify(evidence);
    } catch (const Abstention& abstention) {
      testimony.abstention = abstention.why;
    }
    trial.note_witness(name, testimony.finding ? kDisagrees : testimony.abstention);
    return testimony.finding;
  });
}

bool is_witnessed(const Trial& trial, size_t run_index) {
  const Case& test_case = trial.test_case;
  if (test_case.is_invalid()) return false;
  if (test_case.listed_runs() > 0 || test_case.get("shape") == "long") return true;
  return run_index == std::min<size_t>(1, trial.runs.size() - 1);  // the largest
}

Values eager_on(const Evidence& evidence, const Values& arguments, const Term& term) {
  const Trial& trial = evidence.trial;
  const std::string objection = trial.objection_to(evidence.run, arguments, term);
  if (!objection.empty()) throw Abstention{objection};
  Run other{arguments, evidence.run.seed};
  try {
    other.reference = reference_executor(trial.program)->observe_as_reference(other, trial.backend);
  } catch (const Rejection& refusal) {
    if (!trial.backend.is_healthy()) throw;
    throw Abstention{c10::str("eager refuses ", term.text(), ": ", refusal.what())};
  }
  return products_of(trial.program, other);
}

void require_no_random_numbers(const Evidence& evidence) {
  const Trial& trial = evidence.trial;
  if (!trial.backend.holds_data()) throw Abstention{"the device holds no values"};
  if (!is_tagged_random(trial.program)) return;
  const Run* on_cpu = trial.backend.device().is_cpu() ? &evidence.run : evidence.on_cpu;
  if (!on_cpu || draws_random_numbers(trial.program, *on_cpu))
    throw Abstention{"it draws random numbers"};
}

void require_a_call_of_its_own(const Evidence& evidence) {
  const auto& [trial, run] = std::tie(evidence.trial, evidence.run);
  if (trial.spec().sees_memory) throw Abstention{"its result shows its inputs' memory"};
  const auto form = trial.witnesses.find("form");
  if (run.functional_results ||
      (form != trial.witnesses.end() && (form->second.empty() || form->second == kDisagrees))) {
    throw Abstention{"its functional form's test asks this"};
  }
  require_no_random_numbers(evidence);
  // Some ops write where their schema does not say so, as batch_norm does to its statistics.
  const auto shares = [](const Term& term) {
    return term.axis == "same" || term.axis == "overlap";
  };
  if (std::ranges::any_of(trial.test_case.terms(), shares) &&
      !std::ranges::equal(run.reference.arguments, run.inputs, is_untouched)) {
    throw Abstention{"it writes to a tensor that is also another input"};
  }
}

Values with_inputs_changed(const Trial& trial, Values arguments,
                           const std::function<Tensor(const Tensor&)>& change) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (trial.spec().values.at(trial.program.arguments()[i].name())->is_fixed()) continue;
    arguments[i] = map_tensors(arguments[i], [&](const Tensor& tensor) {
      if (tensor.is_cpu()) return change(tensor);
      if (!is_plain(tensor)) return tensor;
      return trial.backend.moved_here(change(copy_on(at::kCPU, tensor)));
    });
  }
  return arguments;
}

}  // namespace srgen
