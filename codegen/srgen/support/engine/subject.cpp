#include "engine/subject.h"

#include "engine/dispatch.h"
#include "engine/values.h"

namespace srgen {
namespace {

std::string qualified(const std::string& text) {
  return text.find("::") < text.find('(') ? text : "aten::" + text;
}

c10::FunctionSchema parse_signature(const std::string& signature) {
  try {
    return torch::jit::parseSchema(qualified(signature));
  } catch (const std::exception&) {
    throw Untestable("the linked torch cannot read the signature " + signature);
  }
}

// TorchScript has its own copy of a few ops, such as size.int; eager is the dispatcher's.
Values call_operator(const torch::jit::Operator& op, Values stack) {
  if (const auto handle = c10::Dispatcher::singleton().findSchema(op.schema().operator_name())) {
    handle->callBoxed(stack);
  } else {
    op.getOperation()(stack);
  }
  return stack;
}

bool same_types(const std::vector<c10::Argument>& left, const std::vector<c10::Argument>& right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](const c10::Argument& one, const c10::Argument& other) {
                      return *one.type() == *other.type() && is_written(one) == is_written(other);
                    });
}

}  // namespace

bool is_written(const c10::Argument& argument) {
  const c10::AliasInfo* alias = argument.alias_info();
  return alias && (alias->isWrite() ||
                   (!alias->containedTypes().empty() && alias->containedTypes()[0].isWrite()));
}

Subject::Subject(const OpSpec& spec) : spec_(spec), schema_(parse_signature(spec.signature)) {
  operator_ = torch::jit::findOperatorFor(schema_.operator_name());
  if (!operator_) throw Untestable("the linked torch lacks " + spec.signature);
  // A graph passes arguments by position, so a renamed one is no obstacle.
  const c10::FunctionSchema& linked = operator_->schema();
  if (!same_types(schema_.arguments(), linked.arguments()) ||
      !same_types(schema_.returns(), linked.returns())) {
    throw Untestable(c10::str("the linked torch declares it differently: the YAML has ",
                              spec.signature, "; torch has ", linked));
  }
  if (!spec.functional.empty()) {
    functional_ = torch::jit::findOperatorFor(torch::jit::parseName(qualified(spec.functional)));
  }
}

const c10::Argument* Subject::find_argument(const std::string& name) const {
  const auto index = schema_.argumentIndexWithName(name);
  return index ? &arguments()[*index] : nullptr;
}

Observation Subject::call_eager(const Values& inputs) const {
  Values copies = replicate(inputs);
  return {call_operator(*operator_, copies), copies};
}

Values Subject::call_functional_form(const Values& inputs) const {
  const Values copies = replicate(inputs);
  Keywords keywords;
  for (size_t i = 0; i < copies.size(); ++i) {
    // By the linked torch's names, which the YAML may have changed.
    if (!arguments()[i].is_out()) keywords[operator_->schema().arguments()[i].name()] = copies[i];
  }
  const auto stack = bind_arguments(functional_->schema(), {}, keywords);
  TORCH_CHECK(stack, spec_.functional, " does not take the arguments of its out= form");
  return call_operator(*functional_, *stack);
}

}  // namespace srgen
