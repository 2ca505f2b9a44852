#include "engine/known/excuses.h"

#include "engine/known/cures.h"
#include "engine/known/symptoms.h"
#include "engine/known/triggers.h"

namespace srgen {
namespace {

using Faults = std::vector<const Divergence*>;

// An earlier run counts too, as a runtime keeps what it made of that.
bool is_triggered_by_now(const Divergence& fault, const Evidence& evidence) {
  const Trial& trial = evidence.trial;
  for (size_t i = 0; i <= evidence.run_index; ++i) {
    const Run& run = trial.runs[i];
    if (run.reference.raised) continue;
    const Values results = products_of(trial.program, run);
    if (is_triggered(fault, {trial.program, run.inputs, results})) return true;
    if (run.resize_error.empty()) continue;
    Values refused = run.inputs;
    for (size_t j = 0; j < refused.size(); ++j) {
      if (!trial.program.arguments()[j].is_out()) continue;
      refused[j] = map_tensors(refused[j], [](const Tensor& one) { return one.new_empty({0}); });
    }
    if (is_triggered(fault, {trial.program, refused, results})) return true;
  }
  return false;
}

Faults faults_behind(const Finding& finding, const Evidence& evidence, Faults faults) {
  std::erase_if(faults, [&](const Divergence* fault) {
    return (evidence.executor && !fault->is_in(evidence.executor->kernel())) ||
           (fault->trigger && !is_triggered_by_now(*fault, evidence));
  });
  Faults fitting = faults;
  std::erase_if(fitting, [&](const Divergence* fault) {
    return !fault->explains(finding.kind, finding.message);
  });
  const auto predicts = [](const Divergence* fault) { return fault->gives != nullptr; };
  if (is_about_results(finding.kind) && std::ranges::any_of(fitting, predicts) &&
      !is_as_predicted(faults, evidence)) {
    std::erase_if(fitting, predicts);
  }
  return fitting;
}

// Only an entry that excuses a difference from the CPU needs them: the case itself is held to it.
std::vector<Run> cured_runs_on_cpu(const Trial& trial, const Divergence& fault,
                                   const RunsOnCpu& runs_on_cpu) {
  const auto is_about_the_cpu = [](Kind kind) {
    return std::string_view(name_of(kind)).starts_with("cpu_");
  };
  if (!std::ranges::any_of(fault.kinds, is_about_the_cpu)) return {};
  Trial on_cpu{trial.program, trial.test_case, backend_for(at::kCPU)};
  on_cpu.runs = runs_on_cpu();
  return cured(on_cpu, *fault.cure).runs;
}

Faults without(Faults faults, const Divergence* fault) {
  std::erase(faults, fault);
  return faults;
}

}  // namespace

Verdict judge_with_known(const Trial& trial, const Faults& faults, const RunsOnCpu& runs_on_cpu) {
  Faults met;
  const Excuse excuse = [&](const Finding& finding, const Evidence& evidence) {
    const Faults behind = faults_behind(finding, evidence, faults);
    for (const Divergence* fault : behind) {
      if (!std::ranges::count(met, fault)) met.push_back(fault);
    }
    return behind.empty() ? "" : behind.front()->id;
  };
  Verdict verdict = judge(trial, runs_on_cpu, excuse);
  std::set<size_t> positions;
  for (const Divergence* fault : met) {
    positions.insert(fault->position);
    if (!fault->cure || verdict.divergence.empty()) continue;
    std::optional<Trial> changed;
    try {
      changed.emplace(cured(trial, *fault->cure));
      const Verdict after = judge_with_known(*changed, without(faults, fault), [&] {
        return cured_runs_on_cpu(trial, *fault, runs_on_cpu);
      });
      if (after.state == Verdict::kDeclined && verdict.blames_the_runtime())
        throw Rejection(after.message);
      positions.insert(after.met.begin(), after.met.end());
      if (after.state != Verdict::kFailed || !after.divergence.empty()) continue;
      verdict = after;
      verdict.message = "with the known fault " + fault->id + " cured: " + after.message;
    } catch (const Rejection&) {
      // A fault of eager's is cured, whether or not the runtime's result can then be judged.
      if (!verdict.blames_the_runtime() && changed && !changed->leniency.not_compared.empty())
        continue;
      return judge_with_known(trial, without(faults, fault), runs_on_cpu);  // it excuses nothing
    }
  }
  verdict.met = positions;
  return verdict;
}

Verdict judge_and_confirm(const Trial& trial, const Faults& faults, const RunsOnCpu& runs_on_cpu) {
  Verdict in_a_batch = judge_with_known(trial, faults, runs_on_cpu);
  if (!described_runtime().compiles_in_batches || !in_a_batch.blames_the_runtime() ||
      !in_a_batch.divergence.empty()) {
    return in_a_batch;
  }
  Trial alone = trial;
  alone.shares_a_program = false;
  alone.leniency = {};
  const Verdict verdict = judge_with_known(alone, faults, runs_on_cpu);
  if (verdict.state != Verdict::kPassed) return verdict;
  in_a_batch.message = "only in one program with the op's other cases: " + in_a_batch.message;
  return in_a_batch;
}

}  // namespace srgen
