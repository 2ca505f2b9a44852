#include "engine/runtimes/static/model/arguments.h"

#include "engine/values/walk.h"
#include "spec/case.h"
#include "spec/errors.h"

namespace srgen {
namespace {

struct SavedValue {
  explicit SavedValue(const IValue& saved) {
    if (!saved.isTuple()) return;
    items = items_of(saved);
    container = items.at(0).toStringRef();
    items.erase(items.begin());
  }

  bool is_sequence() const { return container == "list" || container == "tuple"; }

  std::string container;  // empty for any other value
  Values items;
};

// What an argument of type Any gets.
c10::TypePtr natural_type(const IValue& saved) {
  const SavedValue value(saved);
  if (value.container.empty()) return c10::unshapedType(saved.type());
  std::vector<c10::TypePtr> types;
  for (const IValue& item : value.items) types.push_back(natural_type(item));
  if (value.container == "tuple") return c10::TupleType::create(types);
  if (value.container == "list")
    return c10::ListType::create(types.empty() ? c10::TensorType::get() : types[0]);
  if (types.empty()) return c10::DictType::create(c10::StringType::get(), c10::TensorType::get());
  return c10::DictType::create(types[0], types[1]);
}

// It converts what a call from Python would. Throws BadTerm.
IValue fitted(const IValue& saved, const c10::TypePtr& type, const std::string& place) {
  const SavedValue value(saved);
  const auto contained = type->containedTypes();
  const auto fitted_items = [&] {
    Values items;
    for (size_t i = 0; i < value.items.size(); ++i) {
      const std::string item =
          value.container == "dict" ? c10::str(value.items[i - i % 2]) : std::to_string(i);
      items.push_back(
          fitted(value.items[i], contained[i % contained.size()], place + "[" + item + "]"));
    }
    return items;
  };
  if (type->cast<c10::AnyType>()) return fitted(saved, natural_type(saved), place);
  if (value.container.empty() && saved.type()->isSubtypeOf(*type)) return saved;
  if (const auto optional = type->cast<c10::OptionalType>())
    return fitted(saved, optional->getElementType(), place);
  for (size_t i = 0; type->cast<c10::UnionType>() && i < contained.size(); ++i) {
    try {
      return fitted(saved, contained[i], place);
    } catch (const BadTerm&) {
      continue;
    }
  }
  if (type->cast<c10::FloatType>() && saved.isInt()) return static_cast<double>(saved.toInt());
  if (type->cast<c10::ComplexType>() && (saved.isInt() || saved.isDouble()))
    return saved.toScalar().toComplexDouble();
  if (type->cast<c10::ListType>() && value.is_sequence())
    return with_items(c10::impl::GenericList(contained[0]), fitted_items());
  if (type->cast<c10::DictType>() && value.container == "dict")
    return with_items(c10::impl::GenericDict(contained[0], contained[1]), fitted_items());
  const auto tuple = type->cast<c10::TupleType>();
  if (tuple && value.is_sequence() && value.items.size() == contained.size()) {
    return tuple->name() ? c10::ivalue::Tuple::createNamed(fitted_items(), tuple)
                         : c10::ivalue::Tuple::create(fitted_items());
  }
  const std::string found = value.is_sequence()
                                ? c10::str("a ", value.container, " of ", value.items.size())
                            : value.container.empty() ? natural_type(saved)->annotation_str()
                                                      : "a dict";
  throw BadTerm(c10::str(place, " must be ", type->annotation_str(), ", but is ", found));
}

}  // namespace

Values arguments_for(const c10::FunctionSchema& forward, const Values& saved, size_t run_number) {
  const auto declared = c10::ArrayRef(forward.arguments()).slice(1);
  try {
    if (saved.size() > declared.size())
      throw BadTerm(c10::str("there are too many arguments (", saved.size(), ")"));
    Values arguments;
    for (const c10::Argument& one : declared) {
      const size_t position = arguments.size();
      if (position >= saved.size() && !one.default_value())
        throw BadTerm(one.name() + " is missing");
      arguments.push_back(position < saved.size() ? fitted(saved[position], one.type(), one.name())
                                                  : *one.default_value());
    }
    return arguments;
  } catch (const BadTerm& misfit) {
    std::vector<std::string> parameters;
    for (const c10::Argument& one : declared) {
      parameters.push_back(one.name() + ": " + one.type()->annotation_str() +
                           (one.default_value() ? " = ..." : ""));
    }
    throw BadTerm(c10::str("the inputs of run ", run_number, " do not fit forward(",
                           joined(parameters, ", "), "): ", misfit.what(),
                           ". Save a list with one tuple of these arguments for each run"));
  }
}

}  // namespace srgen
