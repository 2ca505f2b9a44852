#include "engine/runtimes/static/triage/edits.h"

#include "engine/program/graphs.h"
#include "engine/values/copy.h"

namespace srgen {
namespace {

using ValuesByRun = std::map<size_t, Values>;

std::map<jit::Node*, ValuesByRun> recorded_results(const BoundGraph& bound,
                                                   const std::set<jit::Node*>& nodes,
                                                   const GraphContext& context) {
  std::map<jit::Node*, ValuesByRun> recorded;
  if (nodes.empty()) return recorded;
  size_t run = 0;
  context.watch(bound,
                {.after =
                     [&](jit::Node* node, c10::ArrayRef<IValue> results) {
                       if (nodes.count(node) && !recorded[node].count(run)) {
                         recorded[node][run] = replicate(results.vec());
                       }
                     }},
                run);
  return recorded;
}

bool lies_within(const jit::Node* node, const std::set<jit::Node*>& others) {
  for (jit::Node* at = const_cast<jit::Node*>(node); at; at = at->owningBlock()->owningNode()) {
    if (others.count(at)) return true;
  }
  return false;
}

bool is_read_outside(const jit::Value* value, const std::set<jit::Node*>& nodes) {
  return std::any_of(value->uses().begin(), value->uses().end(),
                     [&](const jit::Use& use) { return !lies_within(use.user, nodes); });
}

bool is_tensor(const jit::Value* value) {
  return value->type()->cast<c10::TensorType>() != nullptr;
}

}  // namespace

bool cut_out(BoundGraph& bound, const std::vector<jit::Node*>& nodes, const GraphContext& context) {
  const std::set<jit::Node*> doomed(nodes.begin(), nodes.end());
  const auto is_needed = [&](const jit::Value* value) { return is_read_outside(value, doomed); };
  std::set<jit::Node*> needed;
  for (jit::Node* node : doomed) {
    if (std::any_of(node->outputs().begin(), node->outputs().end(), is_needed)) needed.insert(node);
  }
  const auto recorded = recorded_results(bound, needed, context);
  if (doomed.empty() || recorded.size() < needed.size()) return false;  // no run reaches one

  std::vector<jit::Node*> in_order = bound.nodes();
  std::erase_if(in_order, [&](jit::Node* node) {
    return !doomed.count(node) || lies_within(node->owningBlock()->owningNode(), doomed);
  });
  for (jit::Node* node : in_order) {
    for (jit::Value* result : node->outputs()) {
      if (!is_needed(result)) continue;
      result->replaceAllUsesWith(bound.graph->addInput()->setType(result->type()));
      const ValuesByRun& values = recorded.at(node);
      for (size_t run = 0; run < bound.runs.size(); ++run) {
        const Values& seen = values.count(run) ? values.at(run) : values.begin()->second;
        bound.runs[run].inputs.push_back(seen[result->offset()]);
      }
    }
  }
  for (auto node = in_order.rbegin(); node != in_order.rend(); ++node) (*node)->destroy();
  return true;
}

void end_after(BoundGraph& bound, jit::Node* last, bool as_copies) {
  std::set<jit::Node*> kept;
  std::vector<jit::Value*> live;
  std::vector<jit::Node*> later;
  for (jit::Node* node : bound.graph->nodes()) {
    node->isAfter(last) ? later.push_back(node) : void(kept.insert(node));
  }
  for (jit::Node* node : bound.graph->nodes()) {
    if (!kept.count(node) || node->kind() == c10::prim::Constant) continue;
    for (jit::Value* result : node->outputs()) {
      if (is_read_outside(result, kept)) live.push_back(result);
    }
  }
  for (jit::Value*& value : live) {
    if (!as_copies || !is_tensor(value)) continue;
    jit::Graph& graph = *bound.graph;
    value = graph.appendNode(graph.create(c10::Symbol::aten(kCopyingConsumer), {value}))->output();
  }
  while (!bound.graph->outputs().empty()) bound.graph->eraseOutput(0);
  for (auto node = later.rbegin(); node != later.rend(); ++node) (*node)->destroy();
  return_only(*bound.graph, live);
}

bool bypass(jit::Node* node, size_t operand) {
  if (operand >= node->inputs().size()) return false;
  jit::Value* source = node->input(operand);
  const auto takes_it = [&](const jit::Value* result) {
    return !result->hasUses() || source->type()->isSubtypeOf(*result->type());
  };
  if (!node->hasUses() || !std::all_of(node->outputs().begin(), node->outputs().end(), takes_it)) {
    return false;
  }
  for (jit::Value* result : node->outputs()) result->replaceAllUsesWith(source);
  node->destroy();
  return true;
}

bool inline_block(jit::Node* node, size_t index) {
  if (index >= node->blocks().size()) return false;
  jit::Block* block = node->blocks()[index];
  const bool is_loop = node->kind() == c10::prim::Loop;
  if (is_loop) {  // its inputs start with the trip count and the condition, its body's with the
                  // index
    const jit::WithInsertPoint here(node);
    block->inputs()[0]->replaceAllUsesWith(node->owningGraph()->insertConstant(0));
    for (size_t i = 1; i < block->inputs().size(); ++i) {
      block->inputs()[i]->replaceAllUsesWith(node->input(i + 1));
    }
  }
  while (block->nodes().begin() != block->nodes().end()) block->nodes().front()->moveBefore(node);
  for (jit::Value* result : node->outputs()) {
    result->replaceAllUsesWith(block->outputs()[result->offset() + is_loop]);
  }
  node->destroy();
  return true;
}

bool drop_part(jit::Node* node, size_t part) {
  if (node->kind() == c10::prim::ListConstruct) {
    if (part >= node->inputs().size() || !is_tensor(node->input(part))) return false;
    node->removeInput(part);
    return true;
  }
  if (node->blocks().empty() || part >= node->outputs().size()) return false;
  if (node->kind() == c10::prim::Loop) {
    jit::Block* body = node->blocks()[0];
    node->output(part)->replaceAllUsesWith(node->input(part + 2));
    body->inputs()[part + 1]->replaceAllUsesWith(node->input(part + 2));
    body->eraseOutput(part + 1);
    body->eraseInput(part + 1);
    node->removeInput(part + 2);
  } else {
    if (node->output(part)->hasUses()) return false;
    for (jit::Block* block : node->blocks()) block->eraseOutput(part);
  }
  node->eraseOutput(part);
  return true;
}

bool make_plain(jit::Node* node, c10::Symbol plain_op) {
  const auto operand = std::find_if(node->inputs().begin(), node->inputs().end(), is_tensor);
  const auto result = std::find_if(node->outputs().begin(), node->outputs().end(),
                                   [](const jit::Value* one) { return one->hasUses(); });
  if (!node->kind().is_aten() || operand == node->inputs().end() ||
      result == node->outputs().end() || !is_tensor(*result)) {
    return false;
  }
  jit::Node* plain = node->owningGraph()->create(plain_op, {*operand})->insertBefore(node);
  (*result)->replaceAllUsesWith(plain->output());
  if (node->hasUses()) return false;
  node->destroy();
  return true;
}

bool make_plain_write(jit::Node* node) {
  const c10::FunctionSchema* schema = node->maybeSchema();
  if (!schema || node->kind() == c10::aten::neg_ || node->outputs().size() > 1) return false;
  for (size_t i = 0; i < schema->arguments().size(); ++i) {
    if (!is_written(schema->arguments()[i]) || !is_tensor(node->input(i))) continue;
    jit::Node* plain =
        node->owningGraph()->create(c10::aten::neg_, {node->input(i)})->insertBefore(node);
    if (!node->outputs().empty()) node->output()->replaceAllUsesWith(plain->output());
    node->destroy();
    return true;
  }
  return false;
}

void tidy(BoundGraph& bound) {
  drop_unused_constants(*bound.graph);
  for (size_t i = bound.graph->inputs().size(); i-- > 0;) {
    if (bound.graph->inputs()[i]->hasUses()) continue;
    bound.graph->eraseInput(i);
    for (Run& run : bound.runs) run.inputs.erase(run.inputs.begin() + static_cast<long>(i));
  }
}

}  // namespace srgen
