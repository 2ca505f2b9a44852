#include "engine/witnesses/wide_op.h"

#include <ATen/CPUGeneratorImpl.h>

#include "engine/execute/float64.h"
#include "engine/witnesses/rounding_modes.h"

namespace srgen {
namespace {

constexpr int kNudges = 8;
// Nine times in ten, x * w / w is x. So this many numbers must be seen before it is called a move.
constexpr int64_t kNumbersThatShowArithmetic = 128;

bool is_narrow_integer(at::ScalarType dtype) {
  return dtype == at::kChar || dtype == at::kByte || dtype == at::kShort || dtype == at::kInt;
}

bool is_float(at::ScalarType dtype) {
  return at::isFloatingType(dtype) || at::isComplexType(dtype);
}

// There a byte is a mask, and an int64 an index.
bool holds_indices(const c10::Argument& argument) {
  return *argument.type() == *c10::ListType::ofOptionalTensors();
}

double largest_of(at::ScalarType integers) {
  return std::exp2(8.0 * static_cast<double>(c10::elementSize(integers)) - 1);
}

}  // namespace

WideOp::WideOp(const Evidence& evidence) : evidence_(evidence) {
  for (const Values& values :
       {evidence.run.inputs, products_of(evidence.trial.program, evidence.run)}) {
    for (const Tensor& tensor : tensors_in(values)) {
      const at::ScalarType dtype = tensor.scalar_type();
      if (is_float(dtype) && epsilon_of(dtype) > epsilon_of(narrowest_)) narrowest_ = dtype;
      for (int64_t dim = 0; is_plain(tensor) && dim < tensor.dim(); ++dim)
        longest_ = std::max(longest_, tensor.size(dim));
      has_narrow_integers_ |= is_narrow_integer(dtype);
    }
  }
}

const Values& WideOp::results() {
  try {
    if (!results_) results_ = computed(/*nudge=*/0);
  } catch (const Abstention&) {
    // Many an op wants its offsets, its packed bytes or its float32 scale as they are.
    const bool is_half = epsilon_of(narrowest_) > epsilon_of(at::kFloat);
    if (!widens_ || narrowest_ == at::kDouble || !(has_narrow_integers_ || is_half)) throw;
    widens_all_ = false;
    results_ = computed(/*nudge=*/0);
  }
  return *results_;
}

bool WideOp::agrees_with(const Way& other, size_t result) try {
  const IValue& own = results().at(result);
  return !compare(rounded_like(own, computed_by(other, /*nudge=*/0).at(result)), own,
                  {Comparison::kValues});
} catch (const Abstention&) {
  return false;
}

Agreement WideOp::agreement_of(const IValue& actual, size_t result) {
  const IValue& precise = results().at(result);
  const Values& inputs = evidence_.run.inputs;
  Conditioning conditioning{narrowest_, longest_};
  const Agreement unaided = agreement_with_float64(actual, precise, conditioning);
  if (unaided != Agreement::kWrong) return unaided;
  conditioning.does_arithmetic = !only_moves_values(result);
  conditioning.may_overflow = conditioning.does_arithmetic && has_extreme_values(inputs);
  conditioning.combines_elements = !is_pointwise(evidence_.trial.program);
  if (conditioning.combines_elements) conditioning.largest_term = largest_finite_float(inputs);
  if (conditioning.does_arithmetic && is_out_of_range(actual, precise))
    return Agreement::kTooUnsteady;
  try {
    while (std::ssize(nudged_) < kNudges) nudged_.push_back(computed(std::ssize(nudged_) + 1));
  } catch (const Abstention&) {
    return Agreement::kTooUnsteady;  // the inputs are at the edge of what it takes
  }
  for (const Values& results : nudged_) conditioning.nudged.push_back(results.at(result));
  const Agreement aided = agreement_with_float64(actual, precise, conditioning);
  if (aided != Agreement::kWrong) return aided;
  if (rerounded_.empty()) rerounded_ = in_each_rounding_mode(evidence_);
  for (const Values& results : rerounded_) conditioning.rerounded.push_back(results.at(result));
  return agreement_with_float64(actual, precise, conditioning);
}

bool WideOp::is_wrong_on_ones(size_t result) const try {
  const auto is_small = [](const Tensor& one) {
    return is_plain(one) && is_narrow_integer(one.scalar_type()) && one.element_size() <= 2;
  };
  if (std::ranges::none_of(tensors_in(evidence_.run.inputs), is_small)) return false;
  Run run{with_inputs_changed(
              evidence_.trial, evidence_.run.inputs,
              [&](const Tensor& one) { return is_small(one) ? one.new_ones(one.sizes()) : one; }),
          evidence_.run.seed};
  run.reference.results = eager_on(evidence_, run.inputs, {"inputs", "", "ones"});
  const Evidence on_ones{evidence_.trial, run, run.reference};
  WideOp wide(on_ones);
  wide.has_only_ones_ = true;
  return wide.agreement_of(run.reference.results.at(result), result) == Agreement::kWrong;
} catch (const Abstention&) {
  return false;
}

// Each tensor is a copy, so that a written one no longer overlaps anything.
Values WideOp::arguments(int nudge) const {
  const Values& inputs = evidence_.run.inputs;
  Values changed = with_inputs_changed(evidence_.trial, inputs, [&](const Tensor& tensor) {
    if (tensor.is_quantized() || tensor.is_mkldnn() || tensor.is_nested()) return tensor;
    at::ScalarType dtype = tensor.scalar_type();
    const bool widens = widens_ && (widens_all_ || dtype == narrowest_);
    if (widens && is_float(dtype)) dtype = tensor.is_complex() ? at::kComplexDouble : at::kDouble;
    if (widens && is_narrow_integer(dtype)) dtype = at::kLong;
    const Tensor copy = tensor.to(dtype, /*non_blocking=*/false, /*copy=*/true);
    return nudge > 0 && holds_floats(copy) ? copy.copy_(nudged(copy, narrowest_, nudge)) : copy;
  });
  for (size_t i = 0; i < changed.size(); ++i) {
    const c10::Argument& declared = evidence_.trial.program.arguments()[i];
    if (holds_indices(declared)) changed[i] = inputs[i];
    if (widens_ && is_a_dtype(declared)) changed[i] = widened_dtype(inputs[i]);
    if (nudge > 0 && inputs[i].isDouble())
      changed[i] = nudged(inputs[i].toDouble(), narrowest_, nudge);
  }
  return changed;
}

Values WideOp::computed_by(const Way& way, int nudge) const {
  const Values given = arguments(nudge);
  std::optional<Float64ByDefault> for_factories;
  if (widens_) for_factories.emplace();
  return way(given);
}

Values WideOp::computed(int nudge) const {
  const Term term = widens_ ? Term{"dtype", "", "float64"} : Term{"inputs", "", "copied"};
  return computed_by([&](const Values& given) { return eager_on(evidence_, given, term); }, nudge);
}

// Among extreme values a sum may equal one of its terms, so ordinary values are tried too.
bool WideOp::only_moves_values(size_t result) try {
  const IValue& precise = results().at(result);
  const std::vector<Tensor> inputs = tensors_in(evidence_.run.inputs);
  const bool makes_floats = std::ranges::any_of(tensors_in(precise), holds_floats) &&
                            std::ranges::none_of(inputs, holds_floats);
  if (makes_floats || !std::ranges::all_of(inputs, is_plain) ||
      !are_among(precise, evidence_.run.inputs))
    return false;
  int64_t numbers = 0;
  for (const Tensor& one : tensors_in(precise)) numbers += one.numel();
  at::Generator generator = at::detail::createCPUGenerator(evidence_.run.seed);
  for (int64_t seen = 0; seen < kNumbersThatShowArithmetic; seen += std::max<int64_t>(numbers, 1)) {
    const Values ordinary =
        with_inputs_changed(evidence_.trial, evidence_.run.inputs, [&](const Tensor& one) {
          return holds_floats(one)
                     ? at::empty(one.sizes(), one.dtype()).uniform_(0.25, 0.75, generator)
                     : one;
        });
    if (!are_among(eager_on(evidence_, ordinary, {"inputs", "", "drawn"}).at(result), ordinary))
      return false;
  }
  return true;
} catch (const Abstention&) {
  return false;
}

// Arithmetic on several elements may overflow, wrap, or lose the small beside the huge.
bool WideOp::is_out_of_range(const IValue& actual, const IValue& precise) const {
  const Values& inputs = evidence_.run.inputs;
  const bool gives_floats =
      actual.isDouble() || std::ranges::any_of(tensors_in(actual), is_float, &Tensor::scalar_type);
  // Such an integer is another number as a float.
  if (gives_floats && has_integers_past(inputs, [&](auto) { return 2 / epsilon_of(narrowest_); }))
    return true;
  if (is_pointwise(evidence_.trial.program)) return false;
  if (!gives_floats) {
    return has_extreme_values(inputs) ||
           has_integers_past(inputs, [](auto dtype) { return largest_of(dtype) - 2; });
  }
  const auto overflows_half = [&](const IValue& one) {
    return narrowest_ == at::kHalf && one.isScalar() &&
           std::abs(one.toScalar().toComplexDouble()) > 0x1p16;
  };
  // In a sum of squares, or with no sign in any difference.
  const auto least_that_wraps = [&](at::ScalarType dtype) {
    if (dtype == at::kByte && !has_only_ones_) return 0.0;
    return std::sqrt(largest_of(dtype) / std::max<double>(longest_, 1));
  };
  // How far an infinity spreads depends on whether a weight rounds to zero.
  const auto has_its_shape = [&](const Tensor& input) {
    return actual.isTensor() && is_plain(input) && is_plain(actual.toTensor()) &&
           input.sizes() == actual.toTensor().sizes();
  };
  const bool may_spread = !std::ranges::all_of(tensors_in(inputs), has_its_shape) &&
                          has_non_finite_values(inputs) && has_non_finite_values({actual}) &&
                          has_non_finite_values({precise});
  return may_spread || has_extreme_values(inputs) || std::ranges::any_of(inputs, overflows_half) ||
         has_integers_past(inputs, least_that_wraps) ||
         (has_non_finite_values({rounded_like(actual, precise)}) &&
          !has_non_finite_values({precise}));
}

}  // namespace srgen
