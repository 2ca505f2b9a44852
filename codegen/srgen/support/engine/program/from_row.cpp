// A program row's TorchScript or IR.
#include "engine/program/program.h"
#include "engine/program/script.h"

namespace srgen {
namespace {

// So that a row can say how to compare each item of the tuple that `forward` returns.
void return_each_item(Script& script) {
  jit::Graph& graph = *script.graph;
  if (graph.outputs().size() != 1 || !graph.outputs()[0]->type()->cast<c10::TupleType>()) return;
  const jit::Node* unpacking = graph.appendNode(graph.createTupleUnpack(graph.outputs()[0]));
  graph.eraseOutput(0);
  std::vector<c10::Argument> returns;
  for (size_t i = 0; i < unpacking->outputs().size(); ++i) {
    graph.registerOutput(unpacking->output(i));
    returns.emplace_back("", unpacking->output(i)->type());
  }
  script.schema = script.schema.cloneWithReturns(returns);
}

}  // namespace

Program program_of_row(const Spec& spec) {
  Script script = spec.ir.empty() ? compile_script(spec.source) : compile_ir(spec.ir);
  if (spec.compare.size() > 1 || spec.across_devices.size() > 1) return_each_item(script);
  Program program{{spec, script.schema}};
  program.graph = script.graph;
  program.definitions = script.definitions;
  return program;
}

}  // namespace srgen
