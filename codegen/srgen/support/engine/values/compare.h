// Comparing values.
#pragma once

#include "engine/values/walk.h"
#include "spec/spec.h"
#include "spec/verdict.h"

namespace srgen {

using Complex = c10::complex<double>;

struct Tolerance {
  double relative, absolute;
};

// One unit in the last place of 1.
double epsilon_of(at::ScalarType dtype);
// torch.testing's.
Tolerance usual_tolerance(at::ScalarType dtype);

struct Criteria {
  Comparison comparison;
  // Set for values from two devices, which may round apart by this much.
  std::function<Tolerance(at::ScalarType)> across_devices{};
};

Tolerance tolerance_of(at::ScalarType dtype, const Criteria& criteria);
bool is_close(Complex actual, Complex expected, Tolerance tolerance);
// Contiguous, on the CPU, and with no lazy bit.
Tensor readable(const Tensor& tensor, at::ScalarType dtype);

// Exact for integers, torch.testing's tolerances for floats, and NaN equals NaN.
MaybeFinding compare(const IValue& actual, const IValue& expected, const Criteria& criteria);

// Of two plain tensors of one shape. A stride that reaches no second element does not count.
MaybeFinding compare_strides(const Tensor& actual, const Tensor& expected);
// The offset too.
MaybeFinding compare_placement(const Tensor& actual, const Tensor& expected);

// The same metadata and the same bytes, also between the elements of a view.
bool is_untouched(const IValue& value, const IValue& original);

// Whether there is anything in it but None, NaN, infinities and empty tensors or containers.
bool has_content(const IValue& value);
// Whether all the numbers in these values, NaN aside, are one number.
bool is_constant(const Values& values);

}  // namespace srgen
