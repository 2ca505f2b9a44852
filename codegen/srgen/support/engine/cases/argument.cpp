// `arg.NAME=`: another value for one argument, or another `choice` of a shared value.
#include "engine/cases/axis.h"
#include "engine/cases/labels.h"
#include "engine/inputs/rejection.h"

namespace srgen {
namespace {

constexpr char kSchemaDefault[] = "default";

Labels dimension_labels(const c10::TypePtr& type, int64_t rank) {
  const bool is_list = type->kind() == c10::TypeKind::ListType;
  Labels labels;
  for (int64_t dim = -rank; dim < rank; ++dim) {
    labels.push_back(std::to_string(dim) + (is_list ? ":" : ""));
  }
  if (!is_list) return labels;
  labels.push_back(label_of(generic_list({})));
  if (rank >= 2) labels.insert(labels.end(), {"0:1", "-1:0"});
  if (rank >= 3) labels.push_back("0:1:2");
  return labels;
}

Labels labels_by_type(const c10::TypePtr& type, const IValue& base) {
  switch (type->kind()) {
    case c10::TypeKind::BoolType:
      return {"False", "True"};
    case c10::TypeKind::NumberType:
      return {"3", "1.5", "-2", "0"};
    case c10::TypeKind::FloatType:
      if (!base.isDouble()) return {};
      return {label_of(base.toDouble() == 0 ? 0.25 : base.toDouble() / 2)};
    case c10::TypeKind::ScalarTypeType:
      return {"float32", "float64", "float16", "int64", "bool", "complex64"};
    case c10::TypeKind::MemoryFormatType:
      return {"contiguous_format", "preserve_format", "channels_last"};
    default:
      return {};
  }
}

Labels labels_for(const Offer& offer, const c10::Argument& argument, const IValue& base) {
  c10::TypePtr type = argument.real_type();
  const bool is_optional = type->kind() == c10::TypeKind::OptionalType;
  if (is_optional) type = type->containedType(0);

  Labels labels = labels_by_type(type, base);
  if (offer.input_spec.spec.dims.count(argument.name())) {
    const std::vector<Tensor> tensors = tensors_in(offer.inputs);
    labels = dimension_labels(type, tensors.empty() ? 0 : tensors.front().dim());
  }
  if (is_optional) labels.push_back("None");
  std::erase_if(labels, [&](const std::string& label) {
    return label_of(parse_label(label)) == label_of(base);
  });
  const auto& fallback = argument.default_value();
  if (fallback && !fallback->isNone() && !fallback->isBool() &&
      label_of(*fallback) != label_of(base)) {
    labels.push_back(kSchemaDefault);
  }
  return labels;
}

const Node* option_named(const Node& choice, const std::string& label) {
  for (size_t i = 0; choice.calls("choice") && i < choice.operands.size(); ++i) {
    if (label == label_of_choice(choice, i)) return choice.operands[i];
  }
  return nullptr;
}

// Whether a label spells out a value for the argument or, if there is none, for a shared value.
bool can_spell(const std::string& label, const c10::Argument* argument) {
  if (label == kSchemaDefault) return argument && argument->default_value();
  const IValue value = parse_label(label);
  if (!argument) return !value.isString();
  c10::TypePtr type = argument->real_type();
  if (type->kind() == c10::TypeKind::OptionalType) type = type->containedType(0);
  const bool takes_name = type->kind() == c10::TypeKind::ScalarTypeType ||
                          type->kind() == c10::TypeKind::LayoutType ||
                          type->kind() == c10::TypeKind::MemoryFormatType;
  if (value.isInt() && takes_name != named_constant(label).has_value()) return false;
  try {
    return coerce(value, *argument).has_value();
  } catch (const c10::Error&) {
    return false;  // no such device
  }
}

void require_value(const Term& term, const InputSpec& input_spec) {
  const c10::Argument* argument = input_spec.find_argument(term.target);
  if (can_spell(term.value, argument)) return;
  Labels taken = {argument ? "a value of type " + argument->real_type()->str() : "a number"};
  std::vector<const Spec::Values*> rows = {&input_spec.spec.values,
                                           &input_spec.spec.nesting.in_component};
  for (const auto& named : input_spec.spec.named_cases) rows.push_back(&named.second);
  for (const Spec::Values* row : rows) {
    if (!row->count(term.target)) continue;
    const Node& choice = *row->at(term.target);
    if (option_named(choice, term.value)) return;
    for (size_t i = 0; choice.calls("choice") && i < choice.operands.size(); ++i) {
      taken.push_back(label_of_choice(choice, i));
    }
  }
  if (can_spell(kSchemaDefault, argument)) taken.push_back(kSchemaDefault);
  throw bad_term(term, term.target + " takes " + joined(taken, ", "));
}

const struct ArgumentValues final : Axis {
  ArgumentValues() : Axis(70) {}

  void offer(Offer& offer) const override {
    for (const auto& [name, expression] : offer.input_spec.spec.values) {
      for (size_t i = 1; expression->calls("choice") && i < expression->operands.size(); ++i) {
        offer.add("arg", name, {label_of_choice(*expression, i)});
      }
    }
    for (size_t i = 0; i < offer.inputs.size(); ++i) {
      if (!offer.is_varied(i)) continue;
      offer.add("arg", offer.name_of(i),
                labels_for(offer, offer.input_spec.arguments()[i], offer.inputs[i]));
    }
  }

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      if (term.axis == "arg") require_value(term, input_spec);
    }
  }

  std::optional<IValue> substitute(const Site& site, const Evaluate& evaluate) const override {
    const std::string& label = site.own("arg");
    if (label.empty()) return {};
    if (const Node* option = option_named(site.expression, label)) return evaluate(*option);
    const c10::Argument* argument = site.input_spec.find_argument(site.name);
    reject_unless(can_spell(label, argument), "in this case, ", site.name, " has no choice ",
                  label);
    return label == kSchemaDefault ? *argument->default_value() : parse_label(label);
  }
} kArgumentValues;

}  // namespace
}  // namespace srgen
