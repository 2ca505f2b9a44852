// `case=NAME`: a row's named case.
#include "engine/cases/axis.h"

namespace srgen {
namespace {

const struct NamedCases final : Axis {
  NamedCases() : Axis(10) {}

  void offer(Offer& offer) const override {
    for (const auto& named : offer.input_spec.spec.named_cases)
      offer.add("case", "", {named.first});
  }

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      if (term.axis != "case" || input_spec.spec.named_cases.count(term.value)) continue;
      Labels names;
      for (const auto& named : input_spec.spec.named_cases) names.push_back(named.first);
      throw BadTerm(c10::str("no row of ", input_spec.spec.name, " names a case ", term.value,
                             names.empty() ? "" : ", only ", joined(names, ", ")));
    }
  }

  const Node* expression(const Case& terms, const InputSpec& input_spec,
                         const std::string& name) const override {
    if (terms.get("case").empty()) return nullptr;
    const Spec::Values& values = input_spec.spec.named_cases.at(terms.get("case"));
    return values.count(name) ? values.at(name) : nullptr;
  }
} kNamedCases;

}  // namespace
}  // namespace srgen
