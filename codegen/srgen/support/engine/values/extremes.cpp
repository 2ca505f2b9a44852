#include "engine/values/extremes.h"

#include <unordered_set>

#include "engine/values/compare.h"

namespace srgen {
namespace {

template <class Number>
void scatter_as(const Tensor& tensor, Random& random) {
  using Limits = std::numeric_limits<Number>;
  std::vector<Number> extremes = {Limits::max(), Limits::lowest(), Number(-1)};
  if constexpr (Limits::is_integer) {
    std::erase(extremes, Number(0));
  } else {
    extremes.insert(extremes.end(), {Limits::min(), Limits::denorm_min(),
                                     Number(-Limits::denorm_min()), Number(0.0), Number(-0.0)});
  }
  auto* data = static_cast<Number*>(tensor.mutable_data_ptr());
  for (size_t i = 0; i < tensor.nbytes() / sizeof(Number); ++i) {
    if (random.below(2)) data[i] = extremes[random.below(extremes.size())];
  }
}

template <class Holds>
bool any_number(const Values& values, const Holds& holds) {
  return std::ranges::any_of(tensors_in(values), [&](Tensor tensor) {
    if (tensor.is_sparse()) tensor = tensor._values();
    if (tensor.is_sparse_csr()) tensor = tensor.values();
    if (!is_plain(tensor) || at::isBitsType(tensor.scalar_type()) || tensor.is_meta()) return false;
    const Tensor wide = readable(tensor, tensor.is_complex() ? at::kComplexDouble : at::kDouble);
    const auto* first = static_cast<const double*>(wide.const_data_ptr());
    return std::any_of(first, first + wide.nbytes() / sizeof(double), [&](double one) {
      return holds(std::abs(one), c10::toRealValueType(tensor.scalar_type()));
    });
  });
}

}  // namespace

void scatter_extremes(const Tensor& tensor, Random random) {
  static const std::map<at::ScalarType, void (*)(const Tensor&, Random&)> kByDtype = {
      {at::kHalf, scatter_as<c10::Half>}, {at::kBFloat16, scatter_as<c10::BFloat16>},
      {at::kFloat, scatter_as<float>},    {at::kDouble, scatter_as<double>},
      {at::kChar, scatter_as<int8_t>},    {at::kByte, scatter_as<uint8_t>},
      {at::kShort, scatter_as<int16_t>},  {at::kInt, scatter_as<int32_t>},
      {at::kLong, scatter_as<int64_t>}};
  const auto scatter = kByDtype.find(c10::toRealValueType(tensor.scalar_type()));
  if (scatter != kByDtype.end()) scatter->second(tensor, random);
}

bool is_extreme(double size, at::ScalarType dtype) {
  if (dtype == at::kHalf) return size >= 0x1p8 && std::isfinite(size);  // small ones are common
  if (at::isIntegralType(dtype, /*includeBool=*/true)) return false;
  const double limit = c10::toRealValueType(dtype) == at::kDouble ? 0x1p511 : 0x1p63;
  return size > 0 && std::isfinite(size) && (size >= limit || size <= 1 / limit);
}

bool has_extreme_values(const Values& values) { return any_number(values, is_extreme); }

double largest_finite_float(const Values& values) {
  double largest = 0;
  any_number(values, [&](double size, at::ScalarType dtype) {
    if (at::isFloatingType(dtype) && std::isfinite(size)) largest = std::max(largest, size);
    return false;
  });
  return largest;
}

bool has_integers_past(const Values& values, const std::function<double(at::ScalarType)>& limit) {
  return any_number(values, [&](double size, at::ScalarType dtype) {
    return at::isIntegralType(dtype, /*includeBool=*/false) && size > limit(dtype);
  });
}

bool are_among(const IValue& value, const Values& values) {
  const auto key_of = [](double size) { return std::isnan(size) ? -1 : size; };
  std::unordered_set<double> sizes = {0};
  any_number(values, [&](double size, at::ScalarType dtype) {
    if (dtype != at::kBool) sizes.insert(key_of(size));  // a mask's true is no source of a 1
    return false;
  });
  const bool is_all_zero =
      !any_number({value}, [](double size, at::ScalarType) { return size != 0; });
  return !is_all_zero && !any_number({value}, [&](double size, at::ScalarType) {
    return !sizes.contains(key_of(size));
  });
}

bool has_non_finite_values(const Values& values) {
  return any_number(values, [](double size, at::ScalarType) { return !std::isfinite(size); });
}

}  // namespace srgen
