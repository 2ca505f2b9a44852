#include "engine/evaluator.h"

#include "engine/arithmetic.h"
#include "engine/device.h"
#include "engine/labels.h"
#include "engine/layouts.h"
#include "engine/values.h"

namespace srgen {
namespace {

// Whether any values at all, in any arrangement, are valid for this expression.
bool is_free_data(const Node& node) {
  if (node.calls("choice")) return is_free_data(*node.operands[0]);
  if (node.calls("list")) {
    return !node.operands.empty() &&
           std::all_of(node.operands.begin(), node.operands.end(),
                       [](const Node* item) { return is_free_data(*item); });
  }
  return node.calls("rand") || node.calls("randn") || node.calls("uniform") || node.calls("mask");
}

at::ScalarType dtype_named(const std::string& name) {
  const auto dtype = named_constant(name);
  TORCH_CHECK(dtype, "unknown dtype=", name);
  return dtype->toScalarType();
}

std::vector<int64_t> flattened_sizes(c10::ArrayRef<IValue> operands) {
  std::vector<int64_t> sizes;
  for (const IValue& operand : operands) {
    for (const IValue& size : operand.isList() ? operand.toListRef().vec() : Values{operand}) {
      TORCH_CHECK(size.isInt(), "a size must be an int, not ", describe(size));
      sizes.push_back(size.toInt());
    }
  }
  return sizes;
}

}  // namespace

Evaluator::Evaluator(const Subject& subject, const Case& test_case, Sizes sizes, Random random,
                     c10::Device device)
    : subject_(subject), case_(test_case), sizes_(sizes), random_(random), device_(device) {}

void Evaluator::prefer(const OpSpec::Values& expressions) {
  for (const auto& [name, expression] : expressions) preferred_[name] = expression;
}

const Node& Evaluator::expression_of(const std::string& name) const {
  if (const auto found = preferred_.find(name); found != preferred_.end()) return *found->second;
  const OpSpec& spec = subject_.spec();
  if (const std::string& case_name = case_.get("case"); !case_name.empty()) {
    const auto named = spec.named_cases.find(case_name);
    TORCH_CHECK(named != spec.named_cases.end(), "no row names a case ", case_name);
    if (named->second.count(name)) return *named->second.at(name);
  }
  TORCH_CHECK(spec.values.count(name), "the op has no argument ", name);
  return *spec.values.at(name);
}

IValue Evaluator::value_of(const std::string& name) {
  if (const auto found = computed_.find(name); found != computed_.end()) return found->second;
  TORCH_CHECK(in_progress_.insert(name).second, "in this case, ", name, " depends on itself");
  Scope scope{name, random_.branch(name)};
  IValue value = varied_value(scope);
  if (const c10::Argument* argument = subject_.find_argument(name)) {
    const auto typed = coerce(value, *argument);
    TORCH_CHECK(typed, name, " takes ", argument->type()->str(), ", not ", describe(value));
    value = reshaped(name, *typed);
    if (is_free_data(expression_of(name))) usage_.free_data.insert(name);
  }
  return computed_[name] = value;
}

IValue Evaluator::varied_value(Scope& scope) {
  if (const std::string& twin = case_.get("same", scope.name); !twin.empty()) return value_of(twin);
  const Node& expression = expression_of(scope.name);
  const std::string& label = case_.get("arg", scope.name);
  if (label.empty()) return evaluate(expression, scope);
  for (size_t i = 0; expression.calls("choice") && i < expression.operands.size(); ++i) {
    if (label == label_of_choice(expression, i)) return evaluate(*expression.operands[i], scope);
  }
  if (label != kSchemaDefault) return parse_label(label);
  const c10::Argument* argument = subject_.find_argument(scope.name);
  TORCH_CHECK(argument && argument->default_value(), scope.name, " has no default");
  return *argument->default_value();
}

// The variations that drop values. They apply here so that dependent arguments see their result.
IValue Evaluator::reshaped(const std::string& name, IValue value) const {
  const Node& expression = expression_of(name);
  if (case_.get("length") == "one" && value.isList() && !value.toListRef().empty() &&
      !expression.calls("fixed")) {
    const c10::TypePtr element = value.toList().elementType();
    if (element->kind() == c10::TypeKind::NumberType || !tensors_in(value).empty()) {
      c10::impl::GenericList first(element);
      first.push_back(value.toListRef()[0]);
      value = first;
    }
  }
  if (const std::string& how = case_.get("broadcast", name); !how.empty()) {
    value = map_tensors(value, [&](const Tensor& full) { return shrunk_to_broadcast(full, how); });
  }
  if (case_.for_argument("layout", name) == "expanded" && is_free_data(expression) &&
      !is_written(*subject_.find_argument(name))) {
    value = map_tensors(value, expanded);
  }
  return value;
}

IValue Evaluator::evaluate(const Node& node, Scope& scope) {
  switch (node.kind) {
    case Node::Kind::kLiteral:
      return literal_value(node.literal);
    case Node::Kind::kSize:
      return size_symbol(node.name);
    case Node::Kind::kConstant:
      return constant(node.name);
    case Node::Kind::kReference:
      return value_of(node.name);
    default:
      break;
  }
  // These three evaluate only some of their operands, or change how.
  if (node.calls("choice")) return evaluate(*node.operands[0], scope);
  if (node.calls("if_else")) {
    const IValue condition = evaluate(*node.operands[0], scope);
    const bool holds = condition.isScalar() ? condition.toScalar().toBool() : !condition.isNone();
    return evaluate(*node.operands[holds ? 1 : 2], scope);
  }
  if (node.calls("fixed")) {
    const bool was_fixed = std::exchange(scope.is_fixed, true);
    IValue value = evaluate(*node.operands[0], scope);
    scope.is_fixed = was_fixed;
    return value;
  }
  return call(node, scope);
}

IValue Evaluator::call(const Node& node, Scope& scope) {
  Values operands;
  Keywords keywords;
  for (const Node* operand : node.operands) {
    if (operand->kind == Node::Kind::kKeyword) {
      keywords[operand->name] = evaluate(*operand->operands[0], scope);
    } else if (operand->kind == Node::Kind::kUnpack) {
      const IValue list = evaluate(*operand->operands[0], scope);
      operands.insert(operands.end(), list.toListRef().begin(), list.toListRef().end());
    } else {
      operands.push_back(evaluate(*operand, scope));
    }
  }
  const std::string& name = node.name;
  if (node.kind == Node::Kind::kAten) return call_aten(name, operands, keywords);
  if (!std::isalpha(name[0])) return apply_operator(name, operands.at(0), operands.at(1));
  if (name == "list") return generic_list(operands);
  if (name == "slice") return slice_list(operands.at(0), operands.at(1), operands.at(2));
  if (name == "len") return static_cast<int64_t>(operands.at(0).toListRef().size());
  if (name == "generator") return seeded_generator(device_, scope.random.next());
  if (name == "out_buffer") {  // a stand-in, until the result's dtype is known
    const c10::Argument* argument = subject_.find_argument(scope.name);
    const bool is_list = argument && argument->type()->kind() == c10::TypeKind::ListType;
    return is_list ? generic_list({}) : IValue(at::empty({0}));
  }
  const Tensor drawn = draw(name, operands, keywords, scope);
  // The ops that derive such an op's other arguments may also lack a CPU kernel.
  return subject_.spec().only_on.empty() ? drawn : drawn.to(device_);
}

Tensor Evaluator::draw(const std::string& function, const Values& operands,
                       const Keywords& keywords, Scope& scope) {
  const size_t bounds = function == "uniform" || function == "randint" ? 2 : 0;
  TORCH_CHECK(operands.size() >= bounds, function, " takes low and high before its sizes");
  const auto dtype_or = [&](at::ScalarType usual) {
    const auto given = keywords.find("dtype");
    return given == keywords.end() ? usual : given->second.toScalarType();
  };
  const auto within_bounds = [&](const Draw& request) {
    return draw_uniform(request, operands[0].toScalar().toDouble(),
                        operands[1].toScalar().toDouble());
  };
  Draw request{flattened_sizes(c10::ArrayRef(operands).slice(bounds)), at::kBool,
               Random(scope.random.next())};
  if (function == "mask") return draw_data(request, false, "");
  if (function == "randint") {
    const bool may_narrow = !scope.is_fixed && !keywords.count("dtype");
    usage_.has_indices |= may_narrow;
    const std::string& narrow = case_.get("index");
    request.dtype = may_narrow && !narrow.empty() ? dtype_named(narrow) : dtype_or(at::kLong);
    return within_bounds(request);
  }
  request.dtype = drawn_dtype(dtype_or(at::kFloat), scope);
  if (function == "uniform") return within_bounds(request);
  if (function == "invertible") return draw_invertible(request);
  if (function == "positive_definite") return draw_positive_definite(request);
  usage_.has_free_values |= !scope.is_fixed;
  return draw_data(request, function == "randn", scope.is_fixed ? "" : case_.get("values"));
}

at::ScalarType Evaluator::drawn_dtype(at::ScalarType base, Scope& scope) {
  if (scope.is_fixed) return base;
  const std::string& own = case_.get("dtype", scope.name + "." + std::to_string(scope.draws));
  usage_.typed_draws[scope.name] = ++scope.draws;
  const std::string& name = own.empty() ? case_.for_argument("dtype", scope.name) : own;
  if (!name.empty()) return dtype_named(name);
  return case_.has_value("conj") && !at::isComplexType(base) ? at::kComplexFloat : base;
}

IValue Evaluator::size_symbol(const std::string& name) {
  usage_.sizes.insert(name);
  if (name == "shape") return sizes_.shape();
  return name == "n" ? sizes_.n : name == "m" ? sizes_.m : sizes_.k;
}

IValue Evaluator::constant(const std::string& name) const {
  if (name == "case_device") return device_;
  if (name != "case_dtype") return named_constant(name).value();
  if (!case_.get("dtype").empty()) return dtype_named(case_.get("dtype"));
  return case_.has_value("conj") ? at::kComplexFloat : at::kFloat;
}

}  // namespace srgen
