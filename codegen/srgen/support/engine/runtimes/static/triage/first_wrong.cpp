#include "engine/runtimes/static/triage/first_wrong.h"

#include "engine/runtimes/static/triage/edits.h"
#include "engine/runtimes/static/triage/places.h"
#include "engine/values/print.h"

namespace srgen {
namespace {

// Of each node that is reached, in the last run that reaches it.
using OperandShapes = std::map<jit::Node*, std::vector<std::string>>;

OperandShapes operand_shapes(const BoundGraph& bound, const GraphContext& context) {
  OperandShapes shapes;
  size_t run = 0;
  const auto note = [&](jit::Node* node, c10::ArrayRef<IValue> arguments) {
    std::vector<std::string>& operands = shapes[node] = {};
    for (const IValue& argument : arguments) {
      if (argument.isObject()) continue;
      for (const Tensor& tensor : tensors_in(argument)) {
        operands.push_back(dtype_name(tensor.scalar_type()) +
                           (tensor.is_nested() ? "[nested]" : c10::str(tensor.sizes())));
      }
    }
  };
  context.watch(bound, {.before = note}, run);
  return shapes;
}

// The same failure, with a block that was entered in the place of its If or Loop.
std::optional<Failure> inside(jit::Node* node, const BoundGraph& bound,
                              const OperandShapes& reached, const StillFails& still_fails) {
  const std::vector<jit::Node*> nodes = bound.nodes();
  const size_t index = std::find(nodes.begin(), nodes.end(), node) - nodes.begin();
  for (size_t block = 0; block < node->blocks().size(); ++block) {
    bool is_entered = false;
    for (jit::Node* inner : node->blocks()[block]->nodes()) is_entered |= reached.contains(inner);
    if (!is_entered) continue;
    BoundGraph flat = bound.copy();
    inline_block(flat.nodes()[index], block);
    if (const std::optional<Verdict> verdict = still_fails(flat)) return Failure{flat, *verdict};
  }
  return {};
}

std::optional<NodePlace> narrow_down(Failure& failure, const StillFails& still_fails,
                                     const GraphContext& context) {
  jit::Node* node = shorten(failure, still_fails);
  if (!node) return {};
  OperandShapes shapes = operand_shapes(failure.bound, context);
  if (const std::optional<Failure> deeper = inside(node, failure.bound, shapes, still_fails)) {
    failure = *deeper;
    return narrow_down(failure, still_fails, context);
  }
  NodePlace place = place_of(node);
  place.inputs = shapes[node];
  return place;
}

}  // namespace

std::optional<NodePlace> find_first_wrong_node(Failure& failure, const StillFails& still_fails,
                                               const GraphContext& context) {
  end_at_the_wrong_run(failure, still_fails);
  return narrow_down(failure, still_fails, context);
}

}  // namespace srgen
