#include "engine/cases/axis.h"

namespace srgen {
namespace {

std::multimap<int, const Axis*>& axes_by_place() {
  static std::multimap<int, const Axis*> axes;
  return axes;
}

const bool kAxesDeclared = [] {
#include "engine/cases/axes.def"
  return true;
}();

bool holds_tensors(const c10::TypePtr& type) {
  const auto inner = type->containedTypes();
  return type->kind() == c10::TypeKind::TensorType || type->kind() == c10::TypeKind::AnyType ||
         std::any_of(inner.begin(), inner.end(), holds_tensors);
}

}  // namespace

Offer::Offer(const InputSpec& input_spec, const Values& inputs, const Usage& usage)
    : input_spec(input_spec), inputs(inputs), usage(usage) {
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (is_varied(i) && !tensors_in(inputs[i]).empty()) tensor_arguments.push_back(i);
  }
}

bool Offer::is_varied(size_t index) const {
  return !input_spec.arguments()[index].is_out() &&
         !input_spec.spec.values.at(name_of(index))->is_fixed();
}

std::vector<Tensor> Offer::tensors_of(const std::string& name) const {
  return tensors_in(inputs[input_spec.index_of(name).value()]);
}

void Offer::add(const char* axis, const std::string& target, const Labels& values) {
  for (const std::string& value : values) {
    const std::string id = Term{axis, target, value}.text();
    if (std::find(ids_.begin(), ids_.end(), id) == ids_.end()) ids_.push_back(id);
  }
}

Axis::Axis(int place) { axes_by_place().emplace(place, this); }

const Variations& every_axis() {
  static const Variations kAxes = [] {
    Variations axes;
    for (const auto& entry : axes_by_place()) axes.push_back(entry.second);
    return axes;
  }();
  return kAxes;
}

void require_tensor_target(const Term& term, const InputSpec& input_spec) {
  if (term.target.empty()) return;
  Labels names;
  for (const c10::Argument& argument : input_spec.arguments()) {
    if (!holds_tensors(argument.type())) continue;
    if (argument.name() == term.argument()) return;
    names.push_back(argument.name());
  }
  throw bad_term(term, c10::str(term.argument(), " is no tensor argument of ", input_spec.spec.name,
                                names.empty() ? "" : ", which has ", joined(names, ", ")));
}

bool has_effect(const Term& term, const Offer& made) {
  return std::all_of(axes_by_place().begin(), axes_by_place().end(),
                     [&](const auto& entry) { return entry.second->has_effect(term, made); });
}

void require_fit(const Case& test_case, const InputSpec& input_spec) {
  std::set<std::string> settled;
  for (const Term& term : test_case.terms()) {
    if (!settled.insert(Term{term.axis, term.target, "", term.run}.text()).second) {
      throw bad_term(term, "an earlier term sets the same thing");
    }
    if (term.target.empty() || input_spec.spec.values.count(term.argument())) continue;
    Labels names;
    for (const auto& value : input_spec.spec.values) names.push_back(value.first);
    throw BadTerm(c10::str("in '", term.text(), "': ", input_spec.spec.name, " has no argument ",
                           term.argument(), ", only ", joined(names, ", ")));
  }
  for (const auto& entry : axes_by_place()) entry.second->require_fit(test_case, input_spec);
}

Labels offered_terms(const InputSpec& input_spec, const Values& base_inputs, const Usage& usage) {
  Offer offer(input_spec, base_inputs, usage);
  for (const auto& entry : axes_by_place()) entry.second->offer(offer);
  return offer.ids();
}

Labels offered_buffer_terms(const InputSpec& input_spec, const Values& inputs, const Usage& usage) {
  Offer offer(input_spec, inputs, usage);
  for (size_t i = 0; i < inputs.size(); ++i) {
    const std::vector<Tensor> buffers = tensors_in(inputs[i]);
    if (!input_spec.spec.is_buffer(offer.name_of(i)) || buffers.empty()) continue;
    if (!is_plain(buffers.front()) || buffers.front().numel() == 0) continue;
    for (const auto& entry : axes_by_place()) entry.second->offer_for_buffer(offer, i);
  }
  return offer.ids();
}

}  // namespace srgen
