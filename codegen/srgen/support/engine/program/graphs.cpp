#include "engine/program/graphs.h"

#include <torch/csrc/jit/passes/inliner.h>

namespace srgen {

std::vector<jit::Node*> nodes_in(jit::Block* block) {
  std::vector<jit::Node*> nodes;
  for (jit::Node* node : block->nodes()) {
    nodes.push_back(node);
    for (jit::Block* inner : node->blocks()) {
      for (jit::Node* nested : nodes_in(inner)) nodes.push_back(nested);
    }
  }
  return nodes;
}

std::vector<jit::Node*> nodes_with_subgraphs(jit::Block* block) {
  std::vector<jit::Node*> nodes = nodes_in(block);
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (!nodes[i]->hasAttribute(c10::attr::Subgraph)) continue;
    for (jit::Node* inner : nodes_in(nodes[i]->g(c10::attr::Subgraph)->block()))
      nodes.push_back(inner);
  }
  return nodes;
}

std::vector<jit::Value*> returned_by(jit::Graph& graph) {
  const auto outputs = graph.outputs();
  const bool is_packed = outputs.size() == 1 && outputs[0]->uses().size() == 1 &&
                         outputs[0]->node()->kind() == c10::prim::TupleConstruct;
  return is_packed ? outputs[0]->node()->inputs().vec() : outputs.vec();
}

void return_only(jit::Graph& graph, const std::vector<jit::Value*>& values) {
  jit::Node* last = graph.outputs().size() == 1 ? graph.outputs()[0]->node() : nullptr;
  while (!graph.outputs().empty()) graph.eraseOutput(0);
  const jit::WithInsertPoint at_the_end(graph.block());
  graph.registerOutput(values.size() == 1 ? values[0]
                       : values.empty()   ? graph.insertConstant(IValue())
                                          : graph.insertNode(graph.createTuple(values))->output());
  if (last && last->kind() == c10::prim::TupleConstruct && !last->hasUses()) last->destroy();
}

void drop_unused_constants(jit::Graph& graph) {
  for (jit::Node* node : nodes_in(graph.block())) {
    if (node->kind() == c10::prim::Constant && !node->hasUses()) node->destroy();
  }
}

std::string name_for_input(const jit::Value* input) {
  const c10::TypePtr& type = input->type();
  const char* stem = type->cast<c10::TensorType>() ? "x"
                     : type->cast<c10::BoolType>() ? "flag"
                     : type->cast<c10::IntType>()  ? "count"
                                                   : "given";
  return stem + std::to_string(input->offset());
}

bool inline_forks(jit::Graph& graph) {
  std::vector<jit::Node*> forks = nodes_in(graph.block());
  std::erase_if(forks, [](const jit::Node* node) { return node->kind() != c10::prim::fork; });
  bool is_whole = true;
  for (jit::Node* fork : forks) {
    const jit::use_list uses = fork->output()->uses();
    if (!std::ranges::all_of(
            uses, [](const jit::Use& use) { return use.user->kind() == c10::aten::wait; })) {
      is_whole = false;
      continue;
    }
    const auto task = fork->g(c10::attr::Subgraph)->copy();
    jit::Inline(*task);
    is_whole &= inline_forks(*task);
    const jit::WithInsertPoint before_fork(fork);
    jit::Value* result = jit::insertGraph(graph, *task, fork->inputs()).at(0);
    for (const jit::Use& use : uses) {
      use.user->output()->replaceAllUsesWith(result);
      use.user->destroy();
    }
    fork->destroy();
  }
  if (!forks.empty()) drop_unused_constants(graph);  // those that named the tasks
  return is_whole;
}

}  // namespace srgen
