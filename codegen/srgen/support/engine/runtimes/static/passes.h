// The passes that libtorch exports but StaticModule does not run, for a row's `passes`.
#pragma once

#include "engine/values/torch.h"
#include "spec/spec.h"

namespace srgen {

// These also change how the graph is run.
inline constexpr char kTensorExpr[] = "TensorExpr";
inline constexpr char kStaticSubgraphs[] = "StaticSubgraphs";
inline constexpr char kLargeStaticSubgraphs[] = "LargeStaticSubgraphs";

// What `has` and `lacks` may name besides kinds of node.
inline constexpr char kPlannerManages[] = "planner::manages";
inline constexpr char kPlannerShares[] = "planner::shares";

bool asks_for_pass(const Spec& spec, const char* pass);
bool asks_for_subgraphs(const Spec& spec);
// Throws BadSource for a misspelt kind under `lacks`, which would be lacking from every graph.
void require_known_kinds(const Spec& spec, jit::Graph& graph);
// In the row's order. Most of them make nodes that have only an out variant.
void run_passes_of(const Spec& spec, std::shared_ptr<jit::Graph>& graph);

}  // namespace srgen
