// The overload that an op's rows are about, as the linked torch knows it.
#include "engine/program/program.h"
#include "spec/errors.h"

namespace srgen {
namespace {

c10::FunctionSchema parse_signature(const std::string& signature) {
  try {
    return jit::parseSchema(qualified(signature));
  } catch (const std::exception&) {
    throw Untestable("the linked torch cannot read the signature " + signature);
  }
}

bool same_types(const std::vector<c10::Argument>& left, const std::vector<c10::Argument>& right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](const c10::Argument& one, const c10::Argument& other) {
                      return *one.type() == *other.type() && is_written(one) == is_written(other);
                    });
}

}  // namespace

std::string qualified(const std::string& text) {
  return text.find("::") < text.find('(') ? text : "aten::" + text;
}

Program program_of_op(const Spec& spec) {
  Program program{{spec, parse_signature(spec.signature)}};
  program.op = jit::findOperatorFor(program.schema.operator_name());
  if (!program.op) throw Untestable("the linked torch lacks " + spec.signature);
  // A graph passes arguments by position, so a renamed one is no obstacle.
  const c10::FunctionSchema& linked = program.op->schema();
  if (!same_types(program.arguments(), linked.arguments()) ||
      !same_types(program.schema.returns(), linked.returns())) {
    throw Untestable(c10::str("the linked torch declares it differently: the YAML has ",
                              spec.signature, "; torch has ", linked));
  }
  if (!spec.functional.empty() &&
      std::ranges::any_of(program.arguments(), &c10::Argument::is_out)) {
    program.functional = jit::findOperatorFor(jit::parseName(qualified(spec.functional)));
  }
  return program;
}

}  // namespace srgen
