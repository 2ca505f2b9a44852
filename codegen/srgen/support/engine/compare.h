// Comparing values.
#pragma once

#include "engine/torch.h"
#include "spec/op_spec.h"

namespace srgen {

struct Difference {
  std::string kind;
  std::string message;
};
using Finding = std::optional<Difference>;

struct Criteria {
  Comparison comparison;
  bool across_devices = false;  // then the devices may differ, and the rounding more
};

// Exact for integers, torch.testing's tolerances for floats, and NaN equals NaN.
Finding compare(const IValue& actual, const IValue& expected, Criteria criteria);
Finding located(const std::string& place, Finding finding);

// The same metadata and the same bytes, also between the elements of a view.
bool is_untouched(const IValue& value, const IValue& original);

// Whether all the numbers in these values, NaN aside, are one number.
bool is_constant(const Values& values);

}  // namespace srgen
