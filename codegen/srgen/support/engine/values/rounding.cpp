#include "engine/values/rounding.h"

#include <ATen/ScalarOps.h>

#include <bit>

namespace srgen {
namespace {

// An element may be this many times as far from float64's as the expected one is, or as those
// around its magnitude are on average.
constexpr double kTimesOwnError = 4;
constexpr double kTimesTypicalError = 8;
// A sum that cancels has the error of its terms. Those past 2^10 times its size, such as the -1e9
// of a mask, say nothing about it.
constexpr int kOctavesAbove = 10;
constexpr double kErrorOfNoise = 0.1;
// A kernel rounds many times on the way, and an input that is nudged stands for some of that.
constexpr double kRoundingsInAKernel = 256;
constexpr double kNudgesInTheSlack = 16;
// One element in so many may have an error that its own nudges do not explain.
constexpr int64_t kElementsForAStray = 50;

// Half of the dtype's digits. A float64 that has an error was made from narrower values.
double ceiling_of(at::ScalarType dtype) {
  return std::sqrt(std::max(epsilon_of(dtype), epsilon_of(at::kFloat)));
}

double slack_of(at::ScalarType dtype) {
  return std::min(kRoundingsInAKernel * std::max(epsilon_of(dtype), epsilon_of(at::kFloat)),
                  ceiling_of(dtype));
}

double step_of_a_nudge(at::ScalarType narrowest) {
  return std::max(slack_of(narrowest) / kNudgesInTheSlack, epsilon_of(narrowest));
}

double nudged_by(double step, double value, int nudge) {
  if (std::abs(value) <= 16 && 2 * value == std::round(2 * value)) return value;
  // Every other nudge is the opposite of the one before.
  const bool is_up =
      Random(std::bit_cast<uint64_t>(value) + (nudge + 1) / 2).below(2) == nudge % 2u;
  return value * (is_up ? 1 + step : 1 - step);
}

// Undefined for what is not made of numbers.
Tensor numbers_of(const IValue& leaf) {
  if (leaf.isDouble() || leaf.isComplexDouble()) {
    return at::empty({}, leaf.isDouble() ? at::kDouble : at::kComplexDouble).fill_(leaf.toScalar());
  }
  const bool has_numbers =
      leaf.isTensor() && is_plain(leaf.toTensor()) && !leaf.toTensor().is_meta();
  return has_numbers ? leaf.toTensor() : Tensor();
}

class Elements {
 public:
  explicit Elements(const Tensor& tensor)
      : numbers_(readable(tensor, tensor.is_complex() ? at::kComplexDouble : at::kDouble)),
        data_(static_cast<const double*>(numbers_.const_data_ptr())),
        is_complex_(tensor.is_complex()) {}

  Complex operator[](int64_t i) const {
    return is_complex_ ? Complex(data_[2 * i], data_[2 * i + 1]) : Complex(data_[i]);
  }

 private:
  const Tensor numbers_;
  const double* const data_;
  const bool is_complex_;
};

// The mean error and magnitude of the elements that are not far above some magnitude.
class Neighbours {
 public:
  struct Mean {
    double error, magnitude, largest_error;
  };

  Neighbours(const Elements& expected, const Elements& precise, int64_t count,
             bool counts_exact_zeros = true) {
    for (int64_t i = 0; i < count; ++i) {
      const double magnitude = std::abs(precise[i]), error = std::abs(expected[i] - precise[i]);
      if (!std::isfinite(error) || (!counts_exact_zeros && error == 0 && magnitude == 0)) continue;
      sums_[octave_of(magnitude)] += {error, magnitude, 1, error};
    }
    for (size_t octave = 1; octave < kOctaves; ++octave) sums_[octave] += sums_[octave - 1];
  }

  Mean of(double magnitude) const {
    const Sums& sums = sums_[std::min(octave_of(magnitude) + kOctavesAbove, kOctaves - 1)];
    const double count = std::max(sums.count, 1.0);
    return {sums.errors / count, sums.magnitudes / count, sums.largest_error};
  }

 private:
  struct Sums {
    double errors = 0, magnitudes = 0, count = 0, largest_error = 0;

    void operator+=(const Sums& other) {
      errors += other.errors;
      magnitudes += other.magnitudes;
      count += other.count;
      largest_error = std::max(largest_error, other.largest_error);
    }
  };

  static constexpr int kLastOctave = 160;  // beyond float32's range, both ways
  static constexpr size_t kOctaves = 2 * kLastOctave + 1;

  static size_t octave_of(double magnitude) {
    return std::clamp(std::ilogb(magnitude), -kLastOctave, kLastOctave) + kLastOctave;
  }

  std::array<Sums, kOctaves> sums_{};
};

Agreement agreement_of_floats(const Tensor& actual, const Tensor& expected, const Tensor& precise,
                              Tolerance tolerance) {
  const at::ScalarType dtype = expected.scalar_type();
  const Elements got(actual), wanted(expected), exact(precise), rounded(precise.to(dtype));
  const Neighbours neighbours(wanted, exact, expected.numel());
  const auto of_element = [&](int64_t i) {
    if (is_close(got[i], wanted[i], tolerance)) return Agreement::kUsual;
    const double own_error = std::abs(wanted[i] - exact[i]), error = std::abs(got[i] - exact[i]);
    auto typical = neighbours.of(std::max(std::abs(exact[i]), std::abs(got[i])));
    // An exact element may be so by chance, but has no part in the others' unsteadiness.
    if (own_error == 0)
      typical.error = std::min(typical.error, epsilon_of(dtype) * typical.magnitude);
    const bool is_explained =
        std::isfinite(error) && std::isfinite(own_error) &&
        error <= std::max(kTimesOwnError * own_error, kTimesTypicalError * typical.error);
    const double ceiling = ceiling_of(dtype) * std::max(std::abs(exact[i]), typical.magnitude);
    if (is_explained && std::abs(got[i] - wanted[i]) <= ceiling) return Agreement::kRounded;
    if (is_close(got[i], rounded[i], tolerance)) return Agreement::kAsInFloat64;
    return is_explained ? Agreement::kTooUnsteady : Agreement::kWrong;
  };
  Agreement worst = Agreement::kUsual;
  for (int64_t i = 0; i < expected.numel() && worst != Agreement::kWrong; ++i)
    worst = std::max(worst, of_element(i));
  return worst;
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

Agreement agreement_of_one_op(const Tensor& actual, const Tensor& precise,
                              const std::vector<Tensor>& nudged, const Conditioning& conditioning) {
  const auto is_otherwise = [&](const Tensor& one) { return one.sizes() != precise.sizes(); };
  if (std::ranges::any_of(nudged, is_otherwise)) return Agreement::kTooUnsteady;
  if (is_otherwise(actual)) return Agreement::kWrong;
  const at::ScalarType dtype = actual.scalar_type();
  const Tensor narrowed = readable(precise, precise.scalar_type()).to(dtype);
  if (!compare(actual, narrowed, {Comparison::kValues, usual_tolerance})) return Agreement::kUsual;
  if (!holds_floats(actual)) {
    const auto differs = [&](const Tensor& one) {
      return compare(one, precise, {Comparison::kValues, usual_tolerance}).has_value();
    };
    const bool has_wrapped = differs(narrowed.to(precise.scalar_type()));
    return has_wrapped || std::ranges::any_of(nudged, differs) ? Agreement::kTooUnsteady
                                                               : Agreement::kWrong;
  }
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
  const double of_chaos = conditioning.largest_term > 0 ? neighbours.of(HUGE_VAL).largest_error : 0;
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

bool have_as_many_items(const IValue& actual, const IValue& expected, const IValue& precise) {
  return is_container(actual) && is_container(expected) && is_container(precise) &&
         items_of(actual).size() == items_of(expected).size() &&
         items_of(precise).size() == items_of(expected).size();
}

bool is_alike(const Tensor& precise, const Tensor& expected) {
  return precise.defined() && expected.defined() && precise.sizes() == expected.sizes() &&
         precise.is_complex() == expected.is_complex();
}

}  // namespace

Tensor in_float64(const Tensor& tensor) {
  if (!holds_floats(tensor)) return tensor;
  return tensor.to(tensor.is_complex() ? at::kComplexDouble : at::kDouble);
}

Agreement agreement_of(const IValue& actual, const IValue& expected, const IValue& precise,
                       const Criteria& criteria) {
  const MaybeFinding finding = compare(actual, expected, criteria);
  if (!finding) return Agreement::kUsual;
  if (finding->kind != Kind::values) return Agreement::kWrong;
  if (have_as_many_items(actual, expected, precise)) {
    const Values got = items_of(actual), wanted = items_of(expected), exact = items_of(precise);
    Agreement worst = Agreement::kUsual;
    for (size_t i = 0; i < wanted.size(); ++i)
      worst = std::max(worst, agreement_of(got[i], wanted[i], exact[i], criteria));
    return worst;
  }
  const Tensor wanted = numbers_of(expected), exact = numbers_of(precise);
  if (holds_floats(wanted) && is_alike(exact, wanted)) {
    return agreement_of_floats(numbers_of(actual), wanted, exact,
                               tolerance_of(wanted.scalar_type(), criteria));
  }
  return compare(actual, precise, criteria) ? Agreement::kWrong : Agreement::kAsInFloat64;
}

bool has_errors_like_expected(const Tensor& actual, const Tensor& expected, const Tensor& precise) {
  if (!holds_floats(expected) || !is_alike(precise, expected)) return false;
  const at::ScalarType dtype = expected.scalar_type();
  const Elements got(actual), wanted(expected), exact(precise);
  const int64_t count = expected.numel();
  const Neighbours own(wanted, exact, count, /*counts_exact_zeros=*/false);
  const Neighbours others(got, exact, count, /*counts_exact_zeros=*/false);
  for (int64_t i = 0; i < count; ++i) {
    if (is_close(got[i], wanted[i], usual_tolerance(dtype))) continue;
    const double magnitude = std::abs(exact[i]), near = std::max(magnitude, std::abs(got[i]));
    const auto typical = own.of(near);
    const bool is_explained =
        std::abs(got[i] - exact[i]) <= kTimesTypicalError * typical.largest_error &&
        others.of(near).error <= kTimesOwnError * typical.error &&
        std::abs(got[i] - wanted[i]) <= ceiling_of(dtype) * std::max(magnitude, typical.magnitude);
    if (!is_explained) return false;
  }
  return true;
}

Agreement agreement_with_float64(const IValue& actual, const IValue& precise,
                                 const Conditioning& conditioning) {
  const std::vector<Tensor> got = dense_numbers_in(actual), exact = dense_numbers_in(precise);
  if (got.empty() || got.size() != exact.size()) return Agreement::kWrong;
  std::vector<std::vector<Tensor>> nudged(got.size());
  for (const IValue& one : conditioning.nudged) {
    const std::vector<Tensor> parts = dense_numbers_in(one);
    if (parts.size() != got.size()) return Agreement::kTooUnsteady;
    for (size_t i = 0; i < got.size(); ++i) nudged[i].push_back(parts[i]);
  }
  Agreement worst = Agreement::kUsual;
  for (size_t i = 0; i < got.size(); ++i)
    worst = std::max(worst, agreement_of_one_op(got[i], exact[i], nudged[i], conditioning));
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

IValue rounded_like(const IValue& actual, const IValue& precise) {
  const std::vector<Tensor> models = tensors_in(actual);
  if (models.size() != tensors_in(precise).size()) return precise;
  size_t next = 0;
  return map_tensors(precise, [&](const Tensor& one) {
    const Tensor& model = models[next++];
    return model.is_quantized() || one.is_quantized() ? one : one.to(model.scalar_type());
  });
}

bool differs_in_noise(const IValue& actual, const IValue& expected, const IValue& precise) {
  if (!compare(actual, expected, {Comparison::kValues})) return false;
  if (have_as_many_items(actual, expected, precise)) {
    const Values got = items_of(actual), wanted = items_of(expected), exact = items_of(precise);
    for (size_t i = 0; i < wanted.size(); ++i) {
      if (differs_in_noise(got[i], wanted[i], exact[i])) return true;
    }
    return false;
  }
  if (!is_alike(numbers_of(precise), numbers_of(expected))) return false;
  const Elements wanted(numbers_of(expected)), exact(numbers_of(precise));
  const int64_t count = numbers_of(expected).numel();
  int64_t lost = 0;
  for (int64_t i = 0; i < count; ++i) lost += !is_close(wanted[i], exact[i], {kErrorOfNoise, 0});
  return 2 * lost > count;
}

}  // namespace srgen
