// Cases of several terms that real faults need too often to be left to the luck of a pair.
#include "engine/cases/axis.h"

namespace srgen {
namespace {

bool takes(const c10::Argument& argument, c10::TypeKind kind) {
  const auto optional = argument.type()->cast<c10::OptionalType>();
  return (optional ? optional->getElementType() : argument.type())->kind() == kind;
}

const struct Mixes final : Axis {
  Mixes() : Axis(200) {}

  void offer(Offer& offer) const override {
    const Spec& spec = offer.input_spec.spec;
    const Labels single = offer.ids();
    const auto add = [&](const Labels& terms) {
      if (std::ranges::all_of(terms,
                              [&](const auto& one) { return std::ranges::count(single, one); }))
        offer.add_mix(terms);
    };
    if (!spec.is_op()) return;
    for (const char* dtype : {"dtype=float16", "dtype=int64", "dtype=int32", "dtype=int8"})
      add({dtype, "values=extreme"});
    // An op's other forms share its kernel, and these cases are the costliest.
    if (!spec.functional.empty()) return;
    add({"dtype=float16", "shape=large"});
    add({"dtype=bfloat16", "shape=large"});
    // A sum of one sign outgrows its terms, which half precision then loses.
    add({"dtype=bfloat16", "shape=long", "values=positive"});
    for (size_t i = 0; i < offer.inputs.size(); ++i) {
      const c10::Argument& argument = offer.input_spec.arguments()[i];
      const std::string lead = "arg." + argument.name() + "=";
      for (const std::string& term : single) {
        if (takes(argument, c10::TypeKind::StringType) && term.starts_with(lead))
          add({"dtype=int64", "values=extreme", term});
      }
      if (!takes(argument, c10::TypeKind::NumberType) || !offer.is_varied(i) ||
          !std::ranges::count(single, "dtype=int8")) {
        continue;
      }
      // Outside the tensor's range.
      offer.add_mix({"dtype=int8", lead + "300"});
      offer.add_mix({"dtype=uint8", lead + "-2"});
      offer.add_mix({"dtype=float16", lead + "100000"});
    }
  }
} kMixes;

}  // namespace
}  // namespace srgen
