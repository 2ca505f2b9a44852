#include "engine/execute/float64.h"

#include "engine/program/graphs.h"
#include "engine/values/copy.h"
#include "engine/values/rounding.h"

namespace srgen {
namespace {

bool takes_a_dtype(const jit::Node* node, size_t input) {
  const c10::FunctionSchema* schema = node->maybeSchema();
  return schema && input < schema->arguments().size() && is_a_dtype(schema->arguments()[input]);
}

void widen_constants(jit::Graph& graph) {
  for (jit::Node* node : nodes_in(graph.block())) {
    if (node->kind() == c10::prim::Constant && node->hasAttribute(c10::attr::value)) {
      if (node->kindOf(c10::attr::value) == jit::AttributeKind::t)
        node->t_(c10::attr::value, in_float64(node->t(c10::attr::value)));
      if (node->kindOf(c10::attr::value) == jit::AttributeKind::ival)
        node->ival_(c10::attr::value, map_tensors(node->ival(c10::attr::value), in_float64));
    }
    for (size_t i = 0; i < node->inputs().size(); ++i) {
      const auto dtype = takes_a_dtype(node, i) ? jit::toIValue(node->input(i)) : std::nullopt;
      if (!dtype || !dtype->isInt()) continue;
      const jit::WithInsertPoint here(node);
      node->replaceInput(i, graph.insertConstant(widened_dtype(*dtype)));
    }
  }
}

}  // namespace

bool is_a_dtype(const c10::Argument& argument) {
  c10::TypePtr type = argument.real_type();
  if (const auto optional = type->cast<c10::OptionalType>()) type = optional->getElementType();
  return type->kind() == c10::TypeKind::ScalarTypeType;
}

IValue widened_dtype(const IValue& dtype) {
  if (!dtype.isInt()) return dtype;
  return at::isComplexType(dtype.toScalarType())    ? IValue(at::kComplexDouble)
         : at::isFloatingType(dtype.toScalarType()) ? IValue(at::kDouble)
                                                    : dtype;
}

std::optional<Observation> graph_in_float64(jit::Graph& graph, const Run& run,
                                            const Backend& backend) try {
  const auto widened = graph.copy();
  widen_constants(*widened);
  Run precise{run.inputs, run.seed};
  for (IValue& input : precise.inputs) input = map_tensors(input, in_float64);
  const Float64ByDefault for_factories;
  return interpreter_executor(widened)->observe(precise, backend);
} catch (const std::exception&) {
  return {};
}

std::optional<Observation> op_in_float64(const Program& program, const Run& run,
                                         const Backend& backend) try {
  Run precise{run.inputs, run.seed};
  for (size_t i = 0; i < precise.inputs.size(); ++i) {
    IValue& input = precise.inputs[i];
    input =
        is_a_dtype(program.arguments()[i]) ? widened_dtype(input) : map_tensors(input, in_float64);
  }
  const Float64ByDefault for_factories;
  return reference_executor(program)->observe(precise, backend);
} catch (const std::exception&) {
  return {};
}

std::optional<Values> node_in_float64(const jit::Node* node, const Values& arguments) try {
  Values stack = replicate(arguments);
  for (size_t i = 0; i < stack.size(); ++i)
    stack[i] = takes_a_dtype(node, i) ? widened_dtype(stack[i]) : map_tensors(stack[i], in_float64);
  const Float64ByDefault for_factories;
  node->getOperation()(stack);
  return stack;
} catch (const std::exception&) {
  return {};
}

}  // namespace srgen
