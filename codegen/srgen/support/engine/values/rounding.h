// The one place that says how far two sound results may differ. docs/checks.md states the rule.
#pragma once

#include "engine/values/compare.h"
#include "engine/values/extremes.h"

namespace srgen {

// From the best to the worst. A value has that of its worst element.
enum class Agreement {
  kUsual,        // within the usual tolerance
  kRounded,      // within the allowance, which is a few times the expected value's own error
  kAsInFloat64,  // far from the expected value, but that is the one that float64 contradicts
  kTooUnsteady,  // the expected value's own error would explain it, but is past the ceiling
  kWrong,
};

// `precise` is what gave `expected`, computed in float64 on the same inputs.
Agreement agreement_of(const IValue& actual, const IValue& expected, const IValue& precise,
                       const Criteria& criteria);
// For a model on kernels that add up in another order. Among a million such errors some are far
// past the mean, so the largest and the mean are each held to the expected value's.
bool has_errors_like_expected(const Tensor& actual, const Tensor& expected, const Tensor& precise);
// Whether rounding has cost most elements even their first digit, in a part where `actual` differs.
bool differs_in_noise(const IValue& actual, const IValue& expected, const IValue& precise);

// What decides how far an op's sound result may be from its own in the widest dtypes.
struct Conditioning {
  at::ScalarType narrowest;      // of its floats
  int64_t longest;               // of its tensors' dimensions
  Values nudged{};               // its precise results for inputs that nudged() has moved
  bool does_arithmetic = false;  // else it only picks or moves values, and rounds nothing
  bool may_overflow = false;     // on the way to a result that is in range
  bool combines_elements = false;
  double largest_term = 0;  // among the inputs, if it combines elements
  // Its results in its own dtypes, in each of the processor's rounding modes. With these, a result
  // is at best too unsteady.
  Values rerounded{};
};

// For a result that has no peer in its own precision. An integer may have wrapped.
Agreement agreement_with_float64(const IValue& actual, const IValue& precise,
                                 const Conditioning& conditioning);
// A few ulps away, in a direction that depends only on the value and on `nudge`, so ties stay.
// Small multiples of a half are exact, and stay too.
double nudged(double value, at::ScalarType narrowest, int nudge);
Tensor nudged(const Tensor& floats, at::ScalarType narrowest, int nudge);
// Each tensor of `precise` in the dtype of the one in its place.
IValue rounded_like(const IValue& actual, const IValue& precise);

// Floats as float64, and complex numbers as complex128. Any other tensor stays as it is.
Tensor in_float64(const Tensor& tensor);

}  // namespace srgen
