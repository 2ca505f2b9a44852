#include "engine/inputs/evaluator.h"

#include "engine/inputs/arithmetic.h"
#include "engine/inputs/buffers.h"
#include "engine/inputs/literal.h"
#include "engine/inputs/rejection.h"
#include "engine/values/extremes.h"

namespace srgen {
namespace {

constexpr size_t kHighestRank = 64;  // past it, most of torch's kernels refuse a tensor

c10::ArrayRef<IValue> list_items(const IValue& list) {
  reject_unless(!list.isNone(), "None has no items");
  return list.toListRef();
}

std::vector<int64_t> flattened_sizes(c10::ArrayRef<IValue> operands) {
  std::vector<int64_t> sizes;
  for (const IValue& operand : operands) {
    for (const IValue& size : operand.isList() ? operand.toListRef().vec() : Values{operand}) {
      reject_unless(!size.isNone(), "a size is None");
      TORCH_CHECK(size.isInt(), "a size must be an int, not ", describe(size));
      sizes.push_back(size.toInt());
    }
  }
  reject_unless(sizes.size() <= kHighestRank, "a draw may have at most ", kHighestRank,
                " dimensions");
  return sizes;
}

}  // namespace

bool is_free_data(const Node& node) {
  if (node.calls("choice")) return is_free_data(*node.operands[0]);
  if (node.calls("dict")) {
    for (size_t i = 1; i < node.operands.size(); i += 2) {
      if (!is_free_data(*node.operands[i])) return false;
    }
    return !node.operands.empty();
  }
  if (node.calls("list") || node.calls("by_run")) {
    return !node.operands.empty() &&
           std::all_of(node.operands.begin(), node.operands.end(),
                       [](const Node* item) { return is_free_data(*item); });
  }
  return node.calls("rand") || node.calls("randn") || node.calls("uniform") || node.calls("mask");
}

IValue literal_value(const Node::Literal& literal) {
  if (const auto* flag = std::get_if<bool>(&literal)) return *flag;
  if (const auto* integer = std::get_if<int64_t>(&literal)) return *integer;
  if (const auto* real = std::get_if<double>(&literal)) return *real;
  if (const auto* text = std::get_if<std::string>(&literal)) return *text;
  return {};
}

Evaluator::Evaluator(const InputSpec& input_spec, const Case& terms, const Variations& variations,
                     RunParameters parameters, const Backend& backend)
    : input_spec_(input_spec),
      terms_(terms),
      variations_(variations),
      parameters_(parameters),
      backend_(backend) {}

void Evaluator::prefer(const Spec::Values& expressions) {
  for (const auto& [name, expression] : expressions) preferred_[name] = expression;
}

const Node& Evaluator::expression_of(const std::string& name) const {
  if (const auto found = preferred_.find(name); found != preferred_.end()) return *found->second;
  for (const Variation* variation : variations_) {
    if (const Node* other = variation->expression(terms_, input_spec_, name)) return *other;
  }
  TORCH_CHECK(input_spec_.spec.values.count(name), "no row gives a value for ", name);
  return *input_spec_.spec.values.at(name);
}

Site Evaluator::site_of(const std::string& name) const {
  return {terms_, input_spec_, name, expression_of(name)};
}

IValue Evaluator::value_of(const std::string& name) {
  if (const auto found = computed_.find(name); found != computed_.end()) return found->second;
  reject_unless(in_progress_.insert(name).second, "in this case, ", name, " depends on itself");
  const Site site = site_of(name);
  Scope scope{site, parameters_.random.branch(name)};
  IValue value = varied_value(scope);
  if (const c10::Argument* argument = input_spec_.find_argument(name)) {
    const auto typed = coerce(value, *argument);
    reject_unless(typed || !value.isNone(), name, " cannot be None");
    TORCH_CHECK(typed, name, " takes ", argument->type()->str(), ", not ", describe(value));
    value = *typed;
    for (const Variation* variation : variations_) variation->resize(site, value);
    for (const Variation* variation : variations_) variation->thin_out(site, value);
    if (is_free_data(site.expression)) usage_.free_data.insert(name);
  }
  return computed_[name] = value;
}

Values Evaluator::arguments() {
  Values values;
  for (const c10::Argument& argument : input_spec_.arguments()) {
    const Site site = site_of(argument.name());
    const Backend& home =
        input_spec_.spec.on_cpu.count(site.name) ? backend_for(at::kCPU) : backend_;
    values.push_back(map_tensors(value_of(site.name), [&](Tensor tensor) {
      if (!site.expression.calls("out_buffer")) {
        for (const Variation* variation : variations_) variation->lay_out(site, tensor);
      }
      return call_reference([&] { return home.moved_here(tensor); });
    }));
  }
  for (const Variation* variation : variations_) variation->finish(terms_, input_spec_, values);
  return values;
}

void Evaluator::add_buffers(Values& arguments, const Values& results, bool keep_sizes) const {
  size_t next_result = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!input_spec_.arguments()[i].is_out()) continue;
    const Site site = site_of(input_spec_.arguments()[i].name());
    const IValue& like = results.at(next_result++);
    if (!site.expression.calls("out_buffer")) continue;
    if (like.isTensor() && !like.toTensor().defined()) continue;
    int position = 0;
    arguments[i] = map_tensors(like, [&](const Tensor& result) {
      BufferStyle style{position++, result.scalar_type(), result.sizes().vec(), keep_sizes};
      for (const Variation* variation : variations_) variation->style_buffer(site, style);
      Tensor buffer = used_buffer(result, style);
      for (const Variation* variation : variations_) variation->lay_out(site, buffer);
      return call_reference([&] { return backend_for(result.device()).moved_here(buffer); });
    });
  }
  for (const Variation* variation : variations_) variation->finish(terms_, input_spec_, arguments);
}

IValue Evaluator::varied_value(Scope& scope) {
  const Variation::Evaluate in_scope = [&](const Node& node) { return evaluate(node, scope); };
  for (const Variation* variation : variations_) {
    if (auto value = variation->substitute(scope.site, in_scope)) return *value;
  }
  return in_scope(scope.site.expression);
}

IValue Evaluator::evaluate(const Node& node, Scope& scope) {
  switch (node.kind) {
    case Node::Kind::kLiteral:
      return literal_value(node.literal);
    case Node::Kind::kSize:
      return size_symbol(node.name);
    case Node::Kind::kConstant:
      return constant(node.name, scope);
    case Node::Kind::kReference:
      return value_of(node.name);
    default:
      break;
  }
  // These evaluate only some of their operands, or change how.
  if (node.calls("choice")) return evaluate(*node.operands[0], scope);
  if (node.calls("by_run")) {
    return evaluate(*node.operands[parameters_.run_index % node.operands.size()], scope);
  }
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
      operands.insert(operands.end(), list_items(list).begin(), list_items(list).end());
    } else {
      operands.push_back(evaluate(*operand, scope));
    }
  }
  const std::string& name = node.name;
  if (node.kind == Node::Kind::kAten) return call_aten(name, operands, keywords);
  if (!std::isalpha(name[0])) return apply_operator(name, operands.at(0), operands.at(1));
  if (name == "list") return generic_list(operands);
  if (name == "dict") {
    return with_items(c10::impl::GenericDict(c10::AnyType::get(), c10::AnyType::get()), operands);
  }
  if (name == "slice") return slice_list(operands.at(0), operands.at(1), operands.at(2));
  if (name == "len") return static_cast<int64_t>(list_items(operands.at(0)).size());
  if (name == "generator") return backend_.seeded_generator(scope.random.next());
  if (name == "out_buffer") {  // a stand-in, until the result's dtype is known
    const c10::Argument* argument = input_spec_.find_argument(scope.site.name);
    const bool is_list = argument && argument->type()->kind() == c10::TypeKind::ListType;
    return is_list ? generic_list({}) : IValue(at::empty({0}));
  }
  const Tensor drawn = name == "tensor" ? literal_tensor(operands.at(0), keywords)
                                        : draw(name, operands, keywords, scope);
  // The ops that derive such an op's other arguments may also lack a CPU kernel.
  return input_spec_.spec.only_on.empty() ? drawn : drawn.to(backend_.device());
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
  if (function == "mask") return draw_data(request, false);
  const bool is_indices = function == "randint";
  DrawStyle style{is_indices, scope.draws, dtype_or(is_indices ? at::kLong : at::kFloat)};
  if (!scope.is_fixed && !(is_indices && keywords.count("dtype"))) {
    style = styled(style, scope.site);
    usage_.has_indices |= is_indices;
    if (!is_indices) usage_.typed_draws[scope.site.name] = ++scope.draws;
  }
  request.dtype = style.dtype.value_or(style.usual_dtype);
  if (bounds > 0) return within_bounds(request);
  if (function == "invertible") return draw_invertible(request);
  if (function == "positive_definite") return draw_positive_definite(request);
  usage_.has_free_values |= !scope.is_fixed;
  usage_.has_free_floats |=
      !scope.is_fixed && !at::isIntegralType(request.dtype, /*includeBool=*/true);
  const Tensor data = draw_data(request, function == "randn", style.pattern);
  if (style.is_extreme) scatter_extremes(data, request.random.branch("extremes"));
  return data;
}

DrawStyle Evaluator::styled(DrawStyle style, const Site& site) const {
  for (const Variation* variation : variations_) variation->style_draw(site, style);
  return style;
}

IValue Evaluator::size_symbol(const std::string& name) {
  usage_.sizes.insert(name);
  const Sizes& sizes = parameters_.sizes;
  if (name == "shape") return sizes.shape();
  return name == "n" ? sizes.n : name == "m" ? sizes.m : sizes.k;
}

IValue Evaluator::constant(const std::string& name, const Scope& scope) {
  if (name == "case_device") return backend_.device();
  if (name != "case_dtype") return named_constant(name).value();
  usage_.has_case_dtype = true;
  const std::string no_argument;
  return styled({}, {terms_, input_spec_, no_argument, scope.site.expression})
      .dtype.value_or(at::kFloat);
}

}  // namespace srgen
