// SplitMix64: the same numbers for a seed with any standard library, torch or device.
#pragma once

#include <cstdint>
#include <string_view>

namespace srgen {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  // An independent stream, so that one argument's values do not depend on another's.
  Random branch(std::string_view label) const {
    Random stream = *this;
    for (const char letter : label) stream.state_ = stream.next() ^ static_cast<uint8_t>(letter);
    return stream;
  }

  uint64_t next() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  uint64_t below(uint64_t bound) { return next() % bound; }
  double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  // Mean 0 and variance 1, as the sum of four uniforms: cheap, and exact on every libm.
  double bell() {
    const uint64_t bits = next();
    const auto sum = (bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48);
    return ((static_cast<double>(sum) + unit()) * 0x1p-16 - 2) * 1.7320508075688772;
  }

 private:
  uint64_t state_;
};

}  // namespace srgen
