// What the size symbols are in each run of a case.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "spec/case.h"

namespace srgen {

struct Sizes {
  int64_t n, m, k;
  int rank = 3;

  std::vector<int64_t> shape() const;
};

inline constexpr Sizes kSmall{3, 5, 7};
inline constexpr Sizes kLarger{5, 7, 11};

// These change n, m and k; the others change only the rank of `shape`.
inline const std::vector<std::string> kSizeVariations = {
    "empty_n", "empty_m", "empty_k", "empty_first", "empty_between", "ones",
    "one_m",   "square",  "wide",    "odd",         "large"};
inline const std::vector<std::string> kRankVariations = {"rank0", "rank1", "rank2",
                                                         "rank4", "rank5", "rank_changes"};

// The number of elements in the op's largest input or result at some sizes.
using LargestTensor = std::function<int64_t(const Sizes&)>;

std::vector<Sizes> sizes_of_runs(const Case& test_case, const LargestTensor& largest_tensor);

}  // namespace srgen
