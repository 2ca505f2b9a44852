// `order.NAME=1:0` and `step.NAME=1:2`: exact strides, which fuzzed benchmarks draw.
#include "engine/cases/axis.h"
#include "engine/inputs/layouts.h"
#include "engine/inputs/rejection.h"

namespace srgen {
namespace {

const struct Strides final : Axis {
  Strides() : Axis(35) {}

  static bool is_own(const Term& term) { return term.axis == "order" || term.axis == "step"; }
  static bool is_set(const Site& site) {
    return !site.own("order").empty() || !site.own("step").empty();
  }

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      if (is_own(term)) require_tensor_target(term, input_spec);
    }
  }

  bool has_effect(const Term& term, const Offer& made) const override {
    return !is_own(term) || !made.tensors_of(term.target).empty();
  }

  void style_buffer(const Site& site, BufferStyle& style) const override {
    style.keeps_sizes |= is_set(site);
  }

  void lay_out(const Site& site, Tensor& tensor) const override {
    if (!is_set(site)) return;
    reject_unless(is_plain(tensor), site.name, " has no strides");
    tensor = with_strides(tensor, split_numbers(site.own("order"), ':'),
                          split_numbers(site.own("step"), ':'));
  }
} kStrides;

}  // namespace
}  // namespace srgen
