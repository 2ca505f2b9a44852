// What both halves of rounding.h measure a tensor's elements by.
#pragma once

#include "engine/values/compare.h"

namespace srgen {

// An element may be this many times as far from float64's as the expected one is, or as those
// around its magnitude are on average.
inline constexpr double kTimesOwnError = 4;
inline constexpr double kTimesTypicalError = 8;
// A sum that cancels has the error of its terms. Those past 2^10 times its size, such as the -1e9
// of a mask, say nothing about it.
inline constexpr int kOctavesAbove = 10;

// Half of the dtype's digits. A float64 that has an error was made from narrower values.
inline double ceiling_of(at::ScalarType dtype) {
  return std::sqrt(std::max(epsilon_of(dtype), epsilon_of(at::kFloat)));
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

}  // namespace srgen
