#include "engine/runtimes/static/model/census.h"

#include "engine/program/graphs.h"

namespace srgen {

NodeCounts count_kernels(const std::shared_ptr<jit::Graph>& graph) {
  const jit::StaticModule module(graph->copy());
  NodeCounts counts;
  for (jit::Node* node : nodes_in(module.root_block())) {
    if (node->kind() != c10::prim::Constant)
      ++counts[kernel_of(node, /*has_out_variants=*/true)][node->kind().toQualString()];
  }
  return counts;
}

std::map<std::string, int> count_unreached(const std::vector<BoundGraph>& graphs,
                                           const GraphContext& context) {
  std::set<jit::Node*> unreached;
  for (jit::Node* node : graphs.front().nodes()) {
    if (node->owningBlock()->owningNode() && node->kind() != c10::prim::Constant)
      unreached.insert(node);
  }
  const auto note = [&](jit::Node* node, c10::ArrayRef<IValue>) { unreached.erase(node); };
  for (const BoundGraph& bound : graphs) {
    size_t run = 0;
    if (!unreached.empty())
      context.watch({graphs.front().graph, bound.runs}, {.before = note}, run);
  }
  std::map<std::string, int> counts;
  for (const jit::Node* node : unreached) ++counts[node->kind().toQualString()];
  return counts;
}

jit::Node* refused_node(const std::shared_ptr<jit::Graph>& graph) {
  if (jit::canEnableStaticRuntime(graph)) return nullptr;
  for (jit::Node* node : nodes_in(graph->block())) {
    const auto alone = std::make_shared<jit::Graph>();
    const auto as_input = [&](jit::Value* value) {
      return alone->addInput()->setType(value->type());
    };
    alone->appendNode(alone->createClone(node, as_input, /*copy_blocks=*/false));
    if (!jit::canEnableStaticRuntime(alone)) return node;
  }
  return nullptr;
}

}  // namespace srgen
