#include "engine/values/rounding.h"

#include "engine/values/elements.h"

namespace srgen {
namespace {

constexpr double kErrorOfNoise = 0.1;

// Undefined for what is not made of numbers.
Tensor numbers_of(const IValue& leaf) {
  if (leaf.isDouble() || leaf.isComplexDouble()) {
    return at::empty({}, leaf.isDouble() ? at::kDouble : at::kComplexDouble).fill_(leaf.toScalar());
  }
  const bool has_numbers =
      leaf.isTensor() && is_plain(leaf.toTensor()) && !leaf.toTensor().is_meta();
  return has_numbers ? leaf.toTensor() : Tensor();
}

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
