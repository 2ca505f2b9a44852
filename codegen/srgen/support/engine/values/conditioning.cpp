// The half of rounding.h that judges a result with no peer in its own precision.
#include <ATen/ScalarOps.h>

#include <bit>

#include "engine/values/elements.h"
#include "engine/values/rounding.h"

namespace srgen {
namespace {

// A kernel rounds many times on the way, and an input that is nudged stands for some of that.
constexpr double kRoundingsInAKernel = 256;
constexpr double kNudgesInTheSlack = 16;
// One element in so many may have an error that its own nudges do not explain.
constexpr int64_t kElementsForAStray = 50;

double slack_of(at::ScalarType dtype) {
  return std::min(kRoundingsInAKernel * std::max(epsilon_of(dtype), epsilon_of(at::kFloat)),
                  ceiling_of(dtype));
}

double step_of_a_nudge(at::ScalarType narrowest) {
  return std::max(slack_of(narrowest) / kNudgesInTheSlack, epsilon_of(narrowest));
}

double nudged_by(double step, double value, int nudge) {
  if (std::abs(value) <= 16 && 2 * value == std::round(2 * value)) return value;
  // Every other nudge goes the opposite way of the one before.
  const bool is_up =
      Random(std::bit_cast<uint64_t>(value) + (nudge + 1) / 2).below(2) == nudge % 2u;
  // A step that fills the mantissa, so that float64 too must round where the narrow dtype did.
  step *= 1 - nudge / 97.0;
  return value * (is_up ? 1 + step : 1 - step);
}

// Each number or tensor in it, as a dense tensor.
std::vector<Tensor> dense_numbers_in(const IValue& value) {
  std::vector<Tensor> numbers;
  map_leaves(value, [&](const IValue& leaf) {
    if (leaf.isScalar()) numbers.push_back(c10::scalar_to_tensor(leaf.toScalar()));
    for (const Tensor& one : leaf.isTensor() ? tensors_in(leaf) : std::vector<Tensor>()) {
      for (const Tensor& part : one.is_nested() ? one.unbind() : std::vector{one}) {
        numbers.push_back(is_plain(part)        ? part
                          : part.is_quantized() ? part.dequantize()
                                                : part.to_dense());
      }
    }
    return leaf;
  });
  return numbers;
}

bool is_finite(Complex value) { return std::isfinite(value.real()) && std::isfinite(value.imag()); }

// For integers that are not the precise ones, even wrapped.
Agreement agreement_of_integers(const Tensor& actual, const Tensor& precise,
                                const std::vector<Tensor>& nudged,
                                const Conditioning& conditioning) {
  const auto differs = [&](const Tensor& one) {
    return compare(one, precise, {Comparison::kValues, usual_tolerance}).has_value();
  };
  const at::ScalarType wide = precise.scalar_type();
  const Tensor exact = readable(precise, wide), wrapped = exact.to(actual.scalar_type()).to(wide);
  // A few elements at a jump do not excuse the many that are not.
  const Tensor has_moved = exact.new_zeros(exact.sizes(), at::kBool);
  for (const Tensor& one : nudged) has_moved.logical_or_(readable(one, wide).ne(exact));
  const auto count = [](const Tensor& mask) { return mask.sum().item<double>(); };
  if (count(readable(actual, wide).ne(wrapped)) <= kTimesOwnError * count(has_moved))
    return Agreement::kTooUnsteady;
  if (!differs(wrapped)) return Agreement::kWrong;
  if (conditioning.combines_elements) return Agreement::kTooUnsteady;
  // An element that is computed by itself is not excused by another that wrapped.
  return differs(readable(actual, wide).where(wrapped.eq(exact), exact)) ? Agreement::kWrong
                                                                         : Agreement::kTooUnsteady;
}

Agreement agreement_of_one_op(const Tensor& actual, const Tensor& precise,
                              const std::vector<Tensor>& nudged, const Conditioning& conditioning) {
  const auto is_otherwise = [&](const Tensor& one) { return one.sizes() != precise.sizes(); };
  if (std::ranges::any_of(nudged, is_otherwise)) return Agreement::kTooUnsteady;
  if (is_otherwise(actual)) return Agreement::kWrong;
  const at::ScalarType dtype = actual.scalar_type();
  const Tensor narrowed = readable(precise, precise.scalar_type()).to(dtype);
  if (!compare(actual, narrowed, {Comparison::kValues, usual_tolerance})) return Agreement::kUsual;
  if (!holds_floats(actual)) return agreement_of_integers(actual, precise, nudged, conditioning);
  const Elements got(actual), exact(precise), rounded(narrowed);
  const int64_t count = actual.numel();
  // For each element, the nudged result that is farthest off.
  const Tensor farthest = readable(precise, at::kComplexDouble).clone();
  auto* far = farthest.mutable_data_ptr<Complex>();
  for (const Tensor& one : nudged) {
    const Elements moved(one);
    for (int64_t i = 0; i < count; ++i) {
      if (is_finite(far[i]) && !(std::abs(moved[i] - exact[i]) <= std::abs(far[i] - exact[i])))
        far[i] = moved[i];
      if (!is_finite(exact[i]) && is_finite(moved[i])) far[i] = moved[i];
    }
  }
  const Neighbours neighbours(Elements(farthest), exact, count);
  const double slack = slack_of(conditioning.narrowest),
               ceiling = ceiling_of(conditioning.narrowest);
  // A sum or a coordinate along a dimension may round at each of its steps.
  const double drift = kTimesTypicalError * conditioning.longest * epsilon_of(at::kFloat);
  // What cancels inside a kernel has the error of its terms, which need not be its neighbours.
  const double of_cancelling = std::max(slack, drift) * neighbours.of(HUGE_VAL).magnitude;
  const double of_largest_term =
      kTimesTypicalError * epsilon_of(conditioning.narrowest) * conditioning.largest_term;
  // In a recurrence a few nudges show how far an element may be thrown, but not which will be.
  const double of_chaos =
      conditioning.combines_elements ? neighbours.of(HUGE_VAL).largest_error : 0;
  const int64_t most_strays = std::max<int64_t>(count / kElementsForAStray, count > 1);
  int64_t strays = 0;
  const auto of_element = [&](int64_t i) {
    if (is_close(got[i], rounded[i], usual_tolerance(dtype))) return Agreement::kUsual;
    const bool is_lost = !is_finite(got[i]) || got[i] == Complex(0);
    const bool is_huge = conditioning.does_arithmetic && is_finite(exact[i]) &&
                         is_extreme(std::abs(exact[i]), dtype) && std::abs(exact[i]) > 1;
    // Whether an infinity turns into NaN depends on the order of the work.
    const bool is_nan_for_inf =
        !is_finite(got[i]) && !is_finite(rounded[i]) && got[i] != -rounded[i];
    if (is_nan_for_inf || is_finite(far[i]) != is_finite(exact[i]) ||
        (is_lost && (conditioning.may_overflow || is_huge))) {
      return Agreement::kTooUnsteady;
    }
    if (!is_finite(got[i]) || !is_finite(rounded[i])) {
      const Tensor edge = at::empty({}, at::kComplexDouble).fill_(far[i]).to(dtype);
      const bool is_at_the_edge = is_finite(Elements(edge)[0]) != is_finite(rounded[i]);
      return is_at_the_edge ? Agreement::kTooUnsteady : Agreement::kWrong;
    }
    const double error = std::abs(got[i] - exact[i]);
    const auto typical = neighbours.of(std::max(std::abs(exact[i]), std::abs(got[i])));
    const double magnitude = std::max(std::abs(exact[i]), typical.magnitude);
    if (error <= slack * magnitude) return Agreement::kRounded;
    const double explained = std::max({kTimesOwnError * std::abs(far[i] - exact[i]),
                                       kTimesTypicalError * typical.error, drift * magnitude});
    if (error > explained) {
      // Equal terms are nudged alike, so no nudge shows what rounding leaves of their difference.
      const bool is_left_of_zero =
          std::abs(exact[i]) <= epsilon_of(at::kFloat) * error && error <= of_largest_term;
      const bool may_cancel =
          conditioning.does_arithmetic && (error <= of_cancelling || is_left_of_zero);
      const bool is_a_stray = conditioning.does_arithmetic &&
                              error <= std::max(ceiling * magnitude, of_chaos) &&
                              ++strays <= most_strays;
      return may_cancel || is_a_stray ? Agreement::kTooUnsteady : Agreement::kWrong;
    }
    return error <= ceiling * magnitude ? Agreement::kRounded : Agreement::kTooUnsteady;
  };
  Agreement worst = Agreement::kUsual;
  for (int64_t i = 0; i < count && worst != Agreement::kWrong; ++i)
    worst = std::max(worst, of_element(i));
  return worst;
}

// Infinite between a number, an infinity and NaN.
double distance(Complex one, Complex other) {
  if (is_close(one, other, {0, 0})) return 0;
  return is_finite(one) && is_finite(other) ? std::abs(one - other) : HUGE_VAL;
}

double largest_finite(const Elements& elements, int64_t count) {
  double largest = 0;
  for (int64_t i = 0; i < count; ++i) {
    if (is_finite(elements[i])) largest = std::max(largest, std::abs(elements[i]));
  }
  return largest;
}

// `actual`, with the precise value in each element that is only as far off as rounding moves it.
Tensor without_noise(const Tensor& actual, const Tensor& precise,
                     const std::vector<Tensor>& rerounded, const Conditioning& conditioning) {
  const Tensor narrowed = readable(precise, precise.scalar_type()).to(actual.scalar_type());
  const Elements got(actual), exact(narrowed);
  const std::vector<Elements> others(rerounded.begin(), rerounded.end());
  const double scale = holds_floats(actual) ? largest_finite(exact, actual.numel()) : 0;
  const double limit = ceiling_of(conditioning.narrowest) * scale;
  const Tolerance usual = usual_tolerance(actual.scalar_type());
  const Tensor is_noise = at::empty(actual.sizes(), at::kBool);
  auto* flags = is_noise.mutable_data_ptr<bool>();
  for (int64_t i = 0; i < actual.numel(); ++i) {
    double spread = 0;
    bool is_ever_right = false;
    for (const Elements& one : others) {
      spread = std::max(spread, distance(one[i], others[0][i]));
      is_ever_right |= is_finite(exact[i]) ? is_close(one[i], exact[i], usual) : !is_finite(one[i]);
    }
    const double error = distance(got[i], exact[i]);
    // Rounded toward zero nothing overflows, which is no excuse for a step that does.
    const bool has_overflowed = !is_finite(got[i]) && is_finite(exact[i]);
    const bool is_at_a_jump = conditioning.combines_elements && is_ever_right && !has_overflowed;
    flags[i] = error <= kTimesOwnError * spread && (error <= limit || is_at_a_jump);
  }
  return narrowed.where(is_noise, readable(actual, actual.scalar_type()));
}

// For each of the `count` parts of a result, that part of each of `results`. Empty if one has
// another number of them.
std::vector<std::vector<Tensor>> parts_of(const Values& results, size_t count) {
  std::vector<std::vector<Tensor>> parts(count);
  for (const IValue& result : results) {
    const std::vector<Tensor> numbers = dense_numbers_in(result);
    if (numbers.size() != count) return {};
    for (size_t i = 0; i < count; ++i) parts[i].push_back(numbers[i]);
  }
  return parts;
}

}  // namespace

Agreement agreement_with_float64(const IValue& actual, const IValue& precise,
                                 const Conditioning& conditioning) {
  const std::vector<Tensor> got = dense_numbers_in(actual), exact = dense_numbers_in(precise);
  if (got.empty() || got.size() != exact.size()) return Agreement::kWrong;
  const auto nudged = parts_of(conditioning.nudged, got.size());
  const auto rerounded = parts_of(conditioning.rerounded, got.size());
  if (nudged.empty()) return Agreement::kTooUnsteady;
  const auto of_part = [&](size_t i) {
    const auto is_shaped_alike = [&](const Tensor& one) { return one.sizes() == got[i].sizes(); };
    if (rerounded.empty() || rerounded[i].empty() || !is_shaped_alike(exact[i]) ||
        !std::ranges::all_of(rerounded[i], is_shaped_alike)) {
      return agreement_of_one_op(got[i], exact[i], nudged[i], conditioning);
    }
    const Tensor rest = without_noise(got[i], exact[i], rerounded[i], conditioning);
    return std::max(Agreement::kTooUnsteady,
                    agreement_of_one_op(rest, exact[i], nudged[i], conditioning));
  };
  Agreement worst = Agreement::kUsual;
  for (size_t i = 0; i < got.size(); ++i) worst = std::max(worst, of_part(i));
  return worst;
}

double nudged(double value, at::ScalarType narrowest, int nudge) {
  return nudged_by(step_of_a_nudge(narrowest), value, nudge);
}

Tensor nudged(const Tensor& floats, at::ScalarType narrowest, int nudge) {
  const Tensor wide = readable(floats, in_float64(floats).scalar_type()).clone();
  auto* first = static_cast<double*>(wide.mutable_data_ptr());
  const double step = step_of_a_nudge(narrowest);
  for (double& one : std::span(first, wide.nbytes() / sizeof(double)))
    one = nudged_by(step, one, nudge);
  return wide.to(floats.scalar_type());
}

}  // namespace srgen
