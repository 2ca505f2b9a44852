// `values=`: a pattern in the free data.
#include "engine/cases/axis.h"

namespace srgen {
namespace {

using Pattern = double (*)(double, Random&);

const std::map<std::string, Pattern> kPatterns = {
    {"negative", [](double value, Random&) { return -std::abs(value); }},
    {"positive", [](double value, Random&) { return std::abs(value); }},
    {"zeros",
     [](double value, Random& random) {
       return random.below(2) ? value : std::copysign(0.0, random.bell());
     }},
    // Halves also test rounding.
    {"ties", [](double, Random& random) { return static_cast<double>(random.below(7)) / 2 - 1; }},
    {"wide",
     [](double, Random& random) {
       const int exponent = static_cast<int>(random.below(19)) - 12;
       return std::ldexp(random.bell(), exponent);
     }},
    {"nan", [](double value, Random& random) { return random.below(5) ? value : std::nan(""); }},
    {"inf", [](double value, Random& random) {
       return random.below(5) ? value : std::copysign(HUGE_VAL, random.bell());
     }}};

const struct ValuePatterns final : Axis {
  ValuePatterns() : Axis(60) {}

  void offer(Offer& offer) const override {
    if (!offer.usage.has_free_values) return;
    Labels patterns = listed_values("values");
    // A graph's passes may rightly reorder its arithmetic, and so overflow elsewhere.
    if (!offer.input_spec.spec.is_op()) std::erase(patterns, "extreme");
    offer.add("values", "", patterns);
  }

  bool has_effect(const Term& term, const Offer& made) const override {
    if (term.axis != "values") return true;
    const bool needs_floats = term.value == "nan" || term.value == "inf";
    return needs_floats ? made.usage.has_free_floats : made.usage.has_free_values;
  }

  void style_draw(const Site& site, DrawStyle& style) const override {
    const std::string& name = site.terms.get("values");
    style.is_extreme = name == "extreme";
    if (kPatterns.contains(name)) style.pattern = kPatterns.at(name);
  }
} kValuePatterns;

}  // namespace
}  // namespace srgen
