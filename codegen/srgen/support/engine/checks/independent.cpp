#include "engine/checks/independent.h"

#include <span>

#include "engine/checks/soundness.h"
#include "engine/execute/float64.h"
#include "engine/inputs/progress.h"
#include "engine/values/rounding.h"

namespace srgen {
namespace {

// Kolmogorov and Smirnov's bound, which two samples of one distribution pass but once in 10^9.
constexpr double kSampleDistance = 3.28;

// NaN comes last.
Tensor sorted_numbers(const IValue& value) {
  const Tensor& tensor = value.toTensor();
  const Tensor numbers = readable(tensor, tensor.is_complex() ? at::kComplexDouble : at::kDouble);
  return std::get<0>(numbers.flatten().view(at::kDouble).sort());
}

// Whether neither sample, once sorted, runs more than `lead` places ahead of the other.
bool are_alike_when_sorted(const IValue& actual, const IValue& expected, double lead) {
  if (!actual.isTensor()) return false;
  const Tensor got = sorted_numbers(actual), wanted = sorted_numbers(expected);
  const Tolerance tolerance = usual_tolerance(expected.toTensor().scalar_type());
  const auto is_at_most = [&](double one, double other) {
    return one <= other || std::isnan(other) || is_close(one, other, tolerance);
  };
  const double *ours = got.const_data_ptr<double>(), *theirs = wanted.const_data_ptr<double>();
  for (int64_t i = 0, j = std::llround(lead); j < got.numel(); ++i, ++j) {
    if (!is_at_most(ours[i], theirs[j]) || !is_at_most(theirs[i], ours[j])) return false;
  }
  return true;
}

bool is_drawn_alike(const IValue& actual, const IValue& expected) {
  const double count = actual.isTensor() ? actual.toTensor().numel() : 0;
  return are_alike_when_sorted(actual, expected, kSampleDistance * std::sqrt(2 * count));
}

bool has_ties(const Tensor& tensor) {
  const Tensor numbers = sorted_numbers(tensor);
  const std::span all(numbers.const_data_ptr<double>(), numbers.numel());
  return std::ranges::adjacent_find(all, std::not_fn(std::less())) != all.end();
}

// Among equal elements, or under an argument such as `sorted=False`.
bool may_be_another_choice(const Evidence& evidence, size_t result, const IValue& actual,
                           const IValue& expected) {
  const Trial& trial = evidence.trial;
  if (!actual.isTensor() ||
      comparison_of(trial.spec().across_devices, result) != Comparison::kMetadata ||
      (actual.toTensor().scalar_type() != at::kLong &&
       !are_alike_when_sorted(actual, expected, /*lead=*/0))) {
    return false;
  }
  const std::vector<Tensor> inputs = tensors_in(evidence.run.inputs);
  return trial.test_case.has_value("False") || (!inputs.empty() && has_ties(inputs.front()));
}

Conditioning conditioning_of(const Evidence& evidence, const Pick& pick, at::ScalarType dtype) {
  constexpr int kNudges = 8;
  const auto& [trial, run] = std::tie(evidence.trial, evidence.run);
  Conditioning conditioning{dtype, /*longest=*/1};
  conditioning.does_arithmetic = !are_among(pick(*run.in_float64), run.inputs);
  conditioning.may_overflow = conditioning.does_arithmetic && has_extreme_values(run.inputs);
  for (const Tensor& input : tensors_in(run.inputs)) {
    for (const int64_t size : input.sizes())
      conditioning.longest = std::max(conditioning.longest, size);
  }
  for (int nudge = 1; nudge <= kNudges; ++nudge) {
    Run moved{run.inputs, run.seed};
    for (IValue& input : moved.inputs) {
      input = map_tensors(input, [&](const Tensor& one) {
        return holds_floats(one) ? nudged(in_float64(one), dtype, nudge) : one;
      });
    }
    if (const auto seen = op_in_float64(trial.program, moved, trial.backend))
      conditioning.nudged.push_back(pick(*seen));
  }
  return conditioning;
}

// Eager's own error may be small by luck where terms cancel, and whether a value overflows on the
// way depends on the order of the work. The oracle's slack is that of float32, so it would
// excuse too much of float64; and half precision has float32 at hand.
bool is_ill_conditioned(const Evidence& evidence, const Pick& pick) {
  const Values& inputs = evidence.run.inputs;
  const IValue actual = pick(evidence.seen);
  const std::vector<Tensor> results = tensors_in(actual);
  if (results.empty() || !holds_floats(results[0])) return false;
  const bool is_at_the_ends = has_extreme_values(inputs) || has_non_finite_values(inputs);
  // PyTorch promises nothing for such complex numbers.
  if (is_at_the_ends && std::ranges::any_of(tensors_in(inputs), &Tensor::is_complex)) return true;
  const at::ScalarType dtype = results[0].scalar_type();
  if (!is_at_the_ends &&
      (c10::toRealValueType(dtype) != at::kFloat || has_non_finite_values({actual}) ||
       has_non_finite_values({pick(evidence.run.reference)}))) {
    return false;
  }
  return agreement_with_float64(actual, pick(*evidence.run.in_float64),
                                conditioning_of(evidence, pick, dtype)) != Agreement::kWrong;
}

MaybeFinding weigh_difference(const Evidence& evidence, const Pick& pick, size_t result,
                              const Finding& difference) {
  const auto& [trial, run] = std::tie(evidence.trial, evidence.run);
  const IValue actual = pick(evidence.seen), expected = pick(run.reference);
  if (is_tagged_random(trial.program) && draws_random_numbers(trial.program, run)) {
    if (!is_drawn_alike(actual, expected))
      return located("its random numbers are not distributed as eager's", difference);
    trial.leniency.allow("its random numbers are distributed as eager's", difference);
    return {};
  }
  if (!run.in_float64)
    run.in_float64 = op_in_float64(trial.program, run, trial.backend).value_or(run.reference);
  const Agreement agreement =
      agreement_of(actual, expected, pick(*run.in_float64), {Comparison::kValues});
  if (agreement == Agreement::kTooUnsteady) {
    trial.leniency.give_up(difference);
  } else if (agreement != Agreement::kWrong) {
    trial.leniency.allow("it is within eager's own error against float64", difference);
  } else if (may_be_another_choice(evidence, result, actual, expected)) {
    trial.leniency.give_up(difference, "the op may choose and order its elements freely");
  } else if (is_ill_conditioned(evidence, pick)) {
    trial.leniency.give_up(difference, "the inputs are too ill-conditioned to judge by");
  } else {
    return difference;
  }
  return {};
}

}  // namespace

MaybeFinding compare_independent(const Evidence& evidence, const Pick& pick, size_t result) {
  const Comparison how = comparison_of(evidence.trial.spec().compare, result);
  const MaybeFinding difference = compare(pick(evidence.seen), pick(evidence.run.reference), {how});
  if (!difference || difference->kind != Kind::values) return difference;
  enter(Phase::kReference);
  const MaybeFinding finding = weigh_difference(evidence, pick, result, *difference);
  enter(Phase::kRuntime);
  return finding;
}

}  // namespace srgen
