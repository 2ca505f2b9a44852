// `length=one`: lists of tensors or Scalars hold one item.
#include "engine/cases/axis.h"

namespace srgen {
namespace {

bool is_shortened(const IValue& value) {
  return value.isList() && !value.toListRef().empty() &&
         (value.toList().elementType()->kind() == c10::TypeKind::NumberType ||
          !tensors_in(value).empty());
}

const struct Lengths final : Axis {
  Lengths() : Axis(90) {}

  void offer(Offer& offer) const override {
    for (const size_t index : offer.tensor_arguments) {
      const IValue& value = offer.inputs[index];
      if (value.isList() && value.toListRef().size() > 1) offer.add("length", "", {"one"});
    }
  }

  bool has_effect(const Term& term, const Offer& made) const override {
    return term.axis != "length" ||
           std::any_of(made.inputs.begin(), made.inputs.end(), [](const IValue& value) {
             return is_shortened(value) && value.toListRef().size() == 1;
           });
  }

  void resize(const Site& site, IValue& value) const override {
    if (site.terms.get("length").empty() || site.expression.is_fixed()) return;
    if (is_shortened(value)) value = with_items(value, {value.toListRef()[0]});
  }
} kLengths;

}  // namespace
}  // namespace srgen
