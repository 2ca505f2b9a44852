#include "engine/checks/soundness.h"

namespace srgen {

bool is_repeatable(const Trial& trial, const Run& run) {
  const Program& program = trial.program;
  trial.backend.set_garbage(Garbage::kForRuntime);
  try {
    if (run.functional_results) {
      const Values again =
          functional_executor(program)->observe_as_reference(run, trial.backend).results;
      if (compare_results(program.spec, again, *run.functional_results)) return false;
      // Whatever the out= form leaves unset is its fault.
      if (!run.resize_error.empty() || check_out_form({trial, run, run.reference})) return true;
    }
    const Observation again = reference_executor(program)->observe_as_reference(run, trial.backend);
    if (run.is_broken) return again.raised;
    return !compare_results(program.spec, again.results, run.reference.results) &&
           !compare_results(program.spec, written_arguments(program, again),
                            written_arguments(program, run.reference));
  } catch (const Rejection&) {
    return false;
  }
}

bool is_tagged_random(const Program& program) {
  return program.op && std::ranges::count(program.op->getTags(), at::Tag::nondeterministic_seeded);
}

bool draws_random_numbers(const Program& program, const Run& on_cpu) {
  const Backend& cpu = backend_for(at::kCPU);
  const auto states_with = [&](const Values& arguments) {
    std::vector<Tensor> states = {cpu.default_generators().front().get_state()};
    for (const IValue& argument : arguments) {
      if (argument.isGenerator()) states.push_back(argument.toGenerator().get_state());
    }
    return states;
  };
  cpu.reseed(on_cpu.seed);
  const std::vector<Tensor> before = states_with(on_cpu.inputs);
  const Observation seen = reference_executor(program)->observe_as_reference(on_cpu, cpu);
  return !std::ranges::equal(states_with(seen.arguments), before, &Tensor::equal);
}

bool has_content(const Trial& trial) {
  return std::ranges::any_of(trial.runs, [](const Run& run) {
    for (size_t i = 0; i < run.inputs.size(); ++i) {
      const IValue& argument = run.reference.arguments[i];
      if (!is_untouched(argument, run.inputs[i]) && has_content(argument)) return true;
    }
    return has_content(generic_list(run.reference.results));
  });
}

bool is_degenerate(const Trial& trial) {
  if (trial.spec().constant_output || !trial.backend.holds_data()) return false;
  std::map<size_t, Values> by_result;
  for (const Run& run : trial.runs) {
    const Values results = products_of(trial.program, run);
    for (size_t i = 0; i < results.size(); ++i) {
      if (comparison_of(trial.spec().compare, i) != Comparison::kValues) continue;
      by_result[i].push_back(results[i]);
    }
  }
  return !by_result.empty() && std::all_of(by_result.begin(), by_result.end(),
                                           [](const auto& one) { return is_constant(one.second); });
}

}  // namespace srgen
