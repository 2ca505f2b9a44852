#include "engine/runtimes/static/as_module.h"

namespace srgen {
namespace {

bool can_be_default(const IValue& value) {
  return value.isScalar() || value.isString() || value.isNone();
}

// As text, which tells -0.0 from 0.0 and 1 from True.
bool is_default_of(const c10::Argument& argument, const IValue& value) {
  const std::optional<IValue>& usual = argument.default_value();
  return usual && usual->tagKind() == value.tagKind() && c10::str(*usual) == c10::str(value);
}

}  // namespace

jit::Module as_module(jit::Graph& graph, const Values& sample) {
  jit::Module module("__torch__.Program");
  module.register_attribute("training", c10::BoolType::get(), false);
  const auto forward = graph.copy();
  if (forward->outputs().size() > 1) {
    jit::Value* tuple = forward->appendNode(forward->createTuple(forward->outputs()))->output();
    while (!forward->outputs().empty()) forward->eraseOutput(0);
    forward->registerOutput(tuple);
  }
  std::vector<c10::Argument> arguments = {c10::Argument("self", module.type())};
  for (size_t i = 0; i < sample.size(); ++i) {
    const bool is_keyword = i >= sample.size() / 2;
    const auto usual =
        is_keyword && can_be_default(sample[i]) ? std::optional(sample[i]) : std::nullopt;
    arguments.emplace_back(c10::str("input", i), forward->inputs()[i]->type(), std::nullopt, usual,
                           is_keyword);
  }
  forward->insertInput(0, "self")->setType(module.type());
  jit::Function* method = module._ivalue()->compilation_unit()->create_function(
      c10::QualifiedName(*module.type()->name(), "forward"), forward);
  method->setSchema({"forward", "", arguments, {c10::Argument("", forward->outputs()[0]->type())}});
  module.type()->addMethod(method);
  return module;
}

MethodCall method_call(const c10::FunctionSchema& forward, const Values& inputs) {
  MethodCall call;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const c10::Argument& argument = forward.arguments().at(i + 1);
    if (!argument.kwarg_only()) {
      call.positional.push_back(inputs[i]);
    } else if (!is_default_of(argument, inputs[i])) {
      call.keywords[argument.name()] = inputs[i];
    }
  }
  return call;
}

}  // namespace srgen
