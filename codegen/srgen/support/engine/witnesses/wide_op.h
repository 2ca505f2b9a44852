// A run's op in the widest dtypes, on the same inputs and on some that are a few ulps away.
// As a last resort it also runs in its own dtypes, in each rounding mode.
#pragma once

#include "engine/values/rounding.h"
#include "engine/witnesses/witness.h"

namespace srgen {

class WideOp {
 public:
  // From some arguments to the op's results.
  using Way = std::function<Values(const Values&)>;

  explicit WideOp(const Evidence& evidence);

  bool is_wider() const { return widens_ && (narrowest_ != at::kDouble || has_narrow_integers_); }
  // Abstains if eager has no such kernel.
  const Values& results();
  // For an op that has no wider kernel. Its conditioning can still be measured.
  void keep_the_dtypes() { widens_ = false; }
  // Whether another way to compute it gives the same, so that it can settle a dispute.
  bool agrees_with(const Way& other, size_t result);
  Agreement agreement_of(const IValue& actual, size_t result);
  // Whether the op is wrong even if every small integer is 1, so that no wrapping can be blamed.
  bool is_wrong_on_ones(size_t result) const;

 private:
  Values arguments(int nudge) const;
  Values computed_by(const Way& way, int nudge) const;
  Values computed(int nudge) const;
  bool only_moves_values(size_t result);
  bool is_out_of_range(const IValue& actual, const IValue& precise) const;

  const Evidence& evidence_;
  at::ScalarType narrowest_ = at::kDouble;
  int64_t longest_ = 0;
  bool has_narrow_integers_ = false, widens_ = true, widens_all_ = true, has_only_ones_ = false;
  std::optional<Values> results_;
  std::vector<Values> nudged_, rerounded_;
};

}  // namespace srgen
