// Values at the ends of a dtype's range.
#pragma once

#include "engine/values/walk.h"
#include "spec/random.h"

namespace srgen {

// About every other element of a fresh tensor becomes the largest or smallest of its dtype, a
// denormal, a signed zero or -1. An integer never becomes 0, as division would refuse every case.
void scatter_extremes(const Tensor& tensor, Random random);

// Whether a float is so large or so small that its square is not one.
bool is_extreme(double size, at::ScalarType dtype);
bool has_extreme_values(const Values& values);
bool has_non_finite_values(const Values& values);
double largest_finite_float(const Values& values);
bool has_integers_past(const Values& values, const std::function<double(at::ScalarType)>& limit);
// Whether each number of `value` is 0, or has the magnitude of one of `values`.
bool are_among(const IValue& value, const Values& values);

}  // namespace srgen
