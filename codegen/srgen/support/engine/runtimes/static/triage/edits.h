// Ways to make a graph smaller. One that gives false has found nothing to do.
#pragma once

#include "engine/runtimes/static/triage/bound_graph.h"

namespace srgen {

// Removes the nodes. Each result that is read becomes an input, with the values that it had.
bool cut_out(BoundGraph& bound, const std::vector<jit::Node*>& nodes, const GraphContext& context);
// Keeps the top-level nodes up to `last`, and returns all that later ones would have read.
// With `as_copies`, the planner still manages those tensors, as it does not what is returned.
void end_after(BoundGraph& bound, jit::Node* last, bool as_copies);
// Those who read the node's one result read this operand instead.
bool bypass(jit::Node* node, size_t operand);
// The block of an If, or one pass through a Loop, takes the node's place.
bool inline_block(jit::Node* node, size_t block);
// One result of an If or a Loop, or one item of a list that is built.
bool drop_part(jit::Node* node, size_t part);
// Puts a plain op of one tensor in the node's place, to show that the op does not matter.
bool make_plain(jit::Node* node, c10::Symbol plain_op);
// The same for a node that writes to a tensor.
bool make_plain_write(jit::Node* node);

// Removes the constants and inputs that nothing reads.
void tidy(BoundGraph& bound);

}  // namespace srgen
