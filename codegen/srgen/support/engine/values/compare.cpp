#include "engine/values/compare.h"

#include <ATen/ops/scalar_tensor.h>

#include "engine/values/copy.h"
#include "engine/values/differences.h"
#include "engine/values/objects.h"
#include "engine/values/print.h"

namespace srgen {
namespace {

bool is_nan(Complex value) { return std::isnan(value.real()) || std::isnan(value.imag()); }

bool same_bytes(const void* left, const void* right, size_t length) {
  return length == 0 || std::memcmp(left, right, length) == 0;
}

// The plain tensors that hold a sparse, quantized or other special tensor's content.
std::vector<Tensor> parts_of(const Tensor& tensor) {
  if (tensor.is_nested()) return tensor.unbind();
  // dequantize() throws on a zero point that a program has written out of range.
  if (tensor.is_quantized() && tensor.qscheme() == at::kPerChannelAffine) {
    return {tensor.int_repr(), tensor.q_per_channel_scales(), tensor.q_per_channel_zero_points(),
            at::scalar_tensor(tensor.q_per_channel_axis(), at::kLong)};
  }
  if (tensor.is_quantized()) return {tensor.int_repr(), tensor.dequantize()};
  switch (tensor.layout()) {
    case at::kStrided:
      return {tensor._is_zerotensor() ? at::empty(tensor.sizes(), tensor.options()).zero_()
                                      : tensor};
    case at::kSparse:
      return {tensor._indices(), tensor._values()};
    case at::kSparseCsr:
    case at::kSparseBsr:
      return {tensor.crow_indices(), tensor.col_indices(), tensor.values()};
    case at::kSparseCsc:
    case at::kSparseBsc:
      return {tensor.ccol_indices(), tensor.row_indices(), tensor.values()};
    default:
      return {tensor.to_dense()};
  }
}

template <class Value>
Finding mismatch(Kind kind, const Value& actual, const Value& expected) {
  return {kind, c10::str(name_of(kind), " is ", actual, ", expected ", expected)};
}

// Wide enough for the difference of any two, whether signed or not.
__int128 whole_number(const void* longs, int64_t index, at::ScalarType dtype) {
  const int64_t bits = static_cast<const int64_t*>(longs)[index];
  return dtype == at::kUInt64 ? __int128{static_cast<uint64_t>(bits)} : __int128{bits};
}

MaybeFinding compare_numbers(const IValue& actual, const IValue& expected, Tolerance tolerance) {
  const Complex one = actual.toScalar().toComplexDouble();
  const Complex other = expected.toScalar().toComplexDouble();
  if (is_close(one, other, tolerance)) return {};
  const double difference = std::abs(one - other);
  return Finding{Kind::values,
                 c10::str("is ", actual, ", expected ", expected, "; absolute difference ",
                          difference, "; relative difference ", difference / std::abs(other), "; ",
                          tolerance_text(tolerance))};
}

MaybeFinding compare_elements(const Tensor& actual, const Tensor& expected,
                              const Criteria& criteria) {
  const at::ScalarType dtype = expected.scalar_type();
  const Tensor got = readable(actual, dtype);
  const Tensor wanted = readable(expected, dtype);
  if (same_bytes(got.const_data_ptr(), wanted.const_data_ptr(), wanted.nbytes())) return {};

  // Integers stay integers: a double cannot tell large ones apart.
  const bool is_exact = at::isIntegralType(dtype, /*includeBool=*/true);
  const Tensor wide_got = got.to(is_exact ? at::kLong : at::kComplexDouble);
  const Tensor wide_wanted = wanted.to(wide_got.scalar_type());
  const void* left = wide_got.const_data_ptr();
  const void* right = wide_wanted.const_data_ptr();
  const Tolerance tolerance = tolerance_of(dtype, criteria);
  Differences differences;
  for (int64_t i = 0; i < wanted.numel(); ++i) {
    if (is_exact) {
      const auto one = whole_number(left, i, dtype), other = whole_number(right, i, dtype);
      if (one == other) continue;
      differences.add(i, one > other ? one - other : other - one, other < 0 ? -other : other);
    } else {
      const Complex one = static_cast<const Complex*>(left)[i];
      const Complex other = static_cast<const Complex*>(right)[i];
      if (is_close(one, other, tolerance)) continue;
      differences.add(i, std::abs(one - other), std::abs(other));
    }
  }
  if (differences.is_empty()) return {};
  return Finding{Kind::values, differences.text(got, wanted, tolerance)};
}

MaybeFinding compare_tensors(const Tensor& actual, const Tensor& expected,
                             const Criteria& criteria) {
  if (!actual.defined() && !expected.defined()) return {};
  if (!actual.defined() || !expected.defined() || actual.layout() != expected.layout() ||
      actual.is_nested() != expected.is_nested()) {
    return mismatch(Kind::type, describe(actual), describe(expected));
  }
  if (actual.scalar_type() != expected.scalar_type()) {
    return mismatch(Kind::dtype, dtype_name(actual.scalar_type()),
                    dtype_name(expected.scalar_type()));
  }
  if (actual.device() != expected.device() && !criteria.across_devices) {
    return mismatch(Kind::device, actual.device(), expected.device());
  }
  if (!expected.is_nested() && actual.sizes() != expected.sizes()) {
    return mismatch(Kind::shape, actual.sizes(), expected.sizes());
  }
  if (criteria.comparison == Comparison::kMetadata || actual.is_meta()) return {};
  if (is_plain(actual) && is_plain(expected)) return compare_elements(actual, expected, criteria);
  return compare(parts_of(actual), parts_of(expected), criteria);
}

MaybeFinding compare_items(const Values& actual, const IValue& container,
                           const Criteria& criteria) {
  const Values expected = items_of(container);
  if (actual.size() != expected.size()) {
    return Finding{Kind::shape,
                   c10::str("has ", actual.size(), " items, expected ", expected.size())};
  }
  for (size_t i = 0; i < actual.size(); ++i) {
    if (MaybeFinding finding = compare(actual[i], expected[i], criteria)) {
      return located(name_of_item(container, i), finding);
    }
  }
  return {};
}

}  // namespace

Tolerance tolerance_of(at::ScalarType dtype, const Criteria& criteria) {
  return criteria.across_devices ? criteria.across_devices(dtype) : usual_tolerance(dtype);
}

bool is_close(Complex actual, Complex expected, Tolerance tolerance) {
  if (actual == expected || (is_nan(actual) && is_nan(expected))) return true;
  const double error = std::abs(actual - expected);
  return std::isfinite(error) &&
         error <= tolerance.absolute + tolerance.relative * std::abs(expected);
}

Tensor readable(const Tensor& tensor, at::ScalarType dtype) {
  const Tensor here = !tensor.is_cpu() && is_plain(tensor) ? copy_on(at::kCPU, tensor) : tensor;
  return here.to(at::kCPU, dtype).resolve_conj().resolve_neg().contiguous();
}

double epsilon_of(at::ScalarType dtype) {
  const at::ScalarType real = c10::toRealValueType(dtype);
  return real == at::kDouble  ? 0x1p-52
         : real == at::kFloat ? 0x1p-23
         : real == at::kHalf  ? 0x1p-10
                              : 0x1p-7;
}

Tolerance usual_tolerance(at::ScalarType dtype) {
  switch (c10::toRealValueType(dtype)) {
    case at::kHalf:
      return {1e-3, 1e-5};
    case at::kBFloat16:
      return {1.6e-2, 1e-5};
    case at::kFloat:
      return {1.3e-6, 1e-5};
    case at::kDouble:
      return {1e-7, 1e-7};
    default:
      return {0, 0};
  }
}

MaybeFinding compare(const IValue& actual, const IValue& expected, const Criteria& criteria) {
  if (criteria.comparison == Comparison::kNothing) return {};
  if (actual.isTensor() && expected.isTensor()) {
    return compare_tensors(actual.toTensor(), expected.toTensor(), criteria);
  }
  if (is_container(expected) && actual.isList() == expected.isList() &&
      actual.isTuple() == expected.isTuple() && is_container(actual)) {
    return compare_items(items_of(actual), expected, criteria);
  }
  if (actual.tagKind() != expected.tagKind()) {
    return mismatch(Kind::type, actual.tagKind(), expected.tagKind());
  }
  if (criteria.comparison == Comparison::kMetadata || expected.isGenerator()) return {};
  if (expected.isCustomClass()) {
    if (actual.isSameIdentity(expected)) return {};
    return located(class_name_of(expected),
                   compare(state_of(actual), state_of(expected), criteria));
  }
  if (expected.isDouble() || expected.isComplexDouble()) {
    const at::ScalarType precision = criteria.across_devices ? at::kFloat : at::kDouble;
    return compare_numbers(actual, expected, tolerance_of(precision, criteria));
  }
  if (actual == expected) return {};
  return Finding{Kind::values, c10::str("is ", actual, ", expected ", expected)};
}

MaybeFinding compare_strides(const Tensor& actual, const Tensor& expected) {
  for (int64_t dim = 0; expected.numel() > 0 && dim < expected.dim(); ++dim) {
    if (expected.size(dim) == 1 || actual.stride(dim) == expected.stride(dim)) continue;
    return Finding{Kind::strides,
                   c10::str("strides are ", actual.strides(), ", expected ", expected.strides())};
  }
  return {};
}

MaybeFinding compare_placement(const Tensor& actual, const Tensor& expected) {
  if (expected.numel() == 0 || actual.storage_offset() == expected.storage_offset())
    return compare_strides(actual, expected);
  return Finding{Kind::strides, c10::str("offset is ", actual.storage_offset(), ", expected ",
                                         expected.storage_offset())};
}

bool is_untouched(const IValue& value, const IValue& original) {
  if (!value.isTensor() || !is_plain(value.toTensor()) || !is_plain(original.toTensor())) {
    if (!is_container(value)) return !compare(value, original, {Comparison::kValues});
    const Values items = items_of(value), originals = items_of(original);
    return std::equal(items.begin(), items.end(), originals.begin(), originals.end(), is_untouched);
  }
  const Tensor& now = value.toTensor();
  const Tensor& before = original.toTensor();
  if (now.sizes() != before.sizes() || now.strides() != before.strides() ||
      now.storage_offset() != before.storage_offset() || now.dtype() != before.dtype() ||
      now.storage().nbytes() != before.storage().nbytes()) {
    return false;
  }
  if (!now.is_cpu())
    return now.is_meta() || storage_bytes(now).cpu().equal(storage_bytes(before).cpu());
  const size_t length = before.storage().nbytes();
  if (length > 0 && now.storage().data() == nullptr) return false;
  return same_bytes(now.storage().data(), before.storage().data(), length);
}

bool has_content(const IValue& value) {
  if (value.isGenericDict()) {
    const auto dict = value.toGenericDict();
    return std::any_of(dict.begin(), dict.end(),
                       [](const auto& entry) { return has_content(entry.value()); });
  }
  if (is_container(value)) return std::ranges::any_of(items_of(value), has_content);
  if (value.isDouble()) return std::isfinite(value.toDouble());
  if (!value.isTensor()) return !value.isNone();
  const Tensor& tensor = value.toTensor();
  if (!tensor.defined() || tensor.numel() == 0) return false;
  if (!holds_floats(tensor) || tensor.is_meta()) return true;
  const Tensor numbers = readable(tensor, at::kComplexDouble);
  return std::ranges::any_of(std::span(numbers.const_data_ptr<Complex>(), numbers.numel()),
                             [](Complex one) { return std::isfinite(std::abs(one)); });
}

bool is_constant(const Values& values) {
  std::optional<Complex> only;
  const auto is_another = [&](Complex number) {
    if (is_nan(number)) return false;
    if (!only) only = number;
    return number != *only;
  };
  for (const IValue& value : values) {
    bool has_another = false;
    map_leaves(value, [&](const IValue& leaf) {
      has_another |= leaf.isCustomClass() && !is_constant({state_of(leaf)});
      has_another |= leaf.isScalar() && is_another(leaf.toScalar().toComplexDouble());
      return leaf;
    });
    if (has_another) return false;
    for (const Tensor& tensor : tensors_in(value)) {
      if (tensor.is_meta()) return false;
      for (const Tensor& part : parts_of(tensor)) {
        const Tensor numbers = readable(part, at::kComplexDouble);
        const Complex* first = numbers.const_data_ptr<Complex>();
        if (std::any_of(first, first + numbers.numel(), is_another)) return false;
      }
    }
  }
  return true;
}

}  // namespace srgen
