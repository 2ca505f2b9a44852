// Does the reference on another device agree with the CPU's?
#include "engine/checks/soundness.h"

namespace srgen {
namespace {

// For float32, that gives the tolerance of PyTorch's own test_compare_cpu.
constexpr double kRoundingApart = 10;

MaybeFinding check_against_cpu(const Evidence& evidence) {
  if (!evidence.on_cpu) return {};
  const Trial& trial = evidence.trial;
  const Values actual = products_of(trial.program, evidence.run);
  const Values expected = products_of(trial.program, *evidence.on_cpu);
  const auto tolerance = [&](at::ScalarType dtype) {
    const Tolerance usual = trial.backend.tolerance_against_cpu(dtype);
    const double factor = trial.spec().rounds_apart ? kRoundingApart : 1;
    return Tolerance{usual.relative * factor, usual.absolute * factor};
  };
  for (size_t i = 0; i < expected.size(); ++i) {
    const Comparison weaker = comparison_across_devices(evidence, i);
    if (const MaybeFinding finding = compare(actual[i], expected[i], {weaker, tolerance})) {
      return located(c10::str("against the CPU: result ", i), with_kind_prefix("cpu_", finding));
    }
    if (weaker == Comparison::kValues && trial.backend.holds_data()) trial.note_witness("cpu");
  }
  return {};
}

const Check kAgainstCpu(Moment::kRuntimePassed, 30, check_against_cpu);

}  // namespace

// Each device has its own random numbers.
Comparison comparison_across_devices(const Evidence& evidence, size_t result) {
  const Program& program = evidence.trial.program;
  const bool is_random = is_tagged_random(program) &&
                         (!evidence.on_cpu || draws_random_numbers(program, *evidence.on_cpu));
  return std::max({comparison_of(program.spec.compare, result),
                   comparison_of(program.spec.across_devices, result),
                   is_random ? Comparison::kMetadata : Comparison::kValues});
}

}  // namespace srgen
