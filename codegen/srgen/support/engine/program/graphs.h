// Small helpers for TorchScript's graphs.
#pragma once

#include "engine/values/torch.h"

namespace srgen {

// In order, with each node before those of its blocks.
std::vector<jit::Node*> nodes_in(jit::Block* block);
// Also those of the graphs that a fork or a fused node holds.
std::vector<jit::Node*> nodes_with_subgraphs(jit::Block* block);

// The graph's results, taken out of the tuple that it may end with.
std::vector<jit::Value*> returned_by(jit::Graph& graph);
// Gives the graph one output, as TorchScript does: the value, a tuple of them, or None.
void return_only(jit::Graph& graph, const std::vector<jit::Value*>& values);

void drop_unused_constants(jit::Graph& graph);

// From its type and position, as in `x0` and `flag1`.
std::string name_for_input(const jit::Value* input);

// Puts the task of each fork that is only waited for in its place. Gives whether no fork is left.
bool inline_forks(jit::Graph& graph);

}  // namespace srgen
