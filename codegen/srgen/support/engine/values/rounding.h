// The one place that says how far two sound results may differ. docs/checks.md states the rule.
#pragma once

#include "engine/values/compare.h"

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
// Whether rounding has cost most elements even their first digit, in a part where `actual` differs.
bool differs_in_noise(const IValue& actual, const IValue& expected, const IValue& precise);

// Floats as float64, and complex numbers as complex128. Any other tensor stays as it is.
Tensor in_float64(const Tensor& tensor);

}  // namespace srgen
