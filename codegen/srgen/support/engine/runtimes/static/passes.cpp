#include "engine/runtimes/static/passes.h"

#include <torch/csrc/jit/runtime/static/fusion.h>
#include <torch/csrc/jit/runtime/static/passes.h>

#include "engine/program/graphs.h"
#include "spec/errors.h"

namespace srgen {
namespace {

using GraphPointer = std::shared_ptr<jit::Graph>;

constexpr size_t kLargeSubgraph = 4;  // nodes; Python's default

// No pass of libtorch's makes static_runtime::to_copy, and the interpreter cannot run it.
void use_to_copy(GraphPointer& graph) {
  for (jit::Node* node : nodes_in(graph->block())) {
    if (node->kind() != c10::aten::to) continue;
    node->replaceWithNewSymbol(c10::Symbol::fromQualString("static_runtime::to_copy"));
    node->destroy();
  }
}

}  // namespace

bool asks_for_pass(const Spec& spec, const char* pass) {
  return std::find(spec.passes.begin(), spec.passes.end(), pass) != spec.passes.end();
}

bool asks_for_subgraphs(const Spec& spec) {
  return asks_for_pass(spec, kStaticSubgraphs) || asks_for_pass(spec, kLargeStaticSubgraphs);
}

void require_known_kinds(const Spec& spec, jit::Graph& graph) {
  if (spec.lacks.empty()) return;
  const std::vector<jit::Node*> nodes = nodes_with_subgraphs(graph.block());
  for (const std::string& kind : spec.lacks) {
    const auto is_it = [&](const jit::Node* node) { return node->kind().toQualString() == kind; };
    const bool is_known = kind == kPlannerManages || kind == kPlannerShares ||
                          std::ranges::any_of(nodes, is_it) ||
                          (kind.find("::") != kind.npos &&
                           !jit::getAllOperatorsFor(c10::Symbol::fromQualString(kind)).empty());
    if (!is_known) throw BadSource(1, "`lacks` names " + kind + ", which is no op or node here");
  }
}

void run_passes_of(const Spec& spec, GraphPointer& graph) {
  static const std::map<std::string, void (*)(GraphPointer&)> kPasses = {
      {"ReplaceWithCopy", [](GraphPointer& one) { jit::ReplaceWithCopy(one); }},
      {"ReplaceWithCopyInside", [](GraphPointer& one) { jit::ReplaceWithCopy(one, false); }},
      {"ReplaceWithMaybeCopy", [](GraphPointer& one) { jit::ReplaceWithMaybeCopy(one); }},
      {"ReplaceWithMaybeCopyInside",
       [](GraphPointer& one) { jit::ReplaceWithMaybeCopy(one, false); }},
      {"ReplacePermuteWithCopy", [](GraphPointer& one) { jit::ReplacePermuteWithCopy(one); }},
      {"ReplaceWithToCopy", use_to_copy},
      {"FuseListUnpack", jit::FuseListUnpack},
      {"RemoveUnnecessaryOutputs", jit::RemoveUnnecessaryOutputs},
      {"PrepackWeights", jit::PrepackWeights},
      {kStaticSubgraphs, [](GraphPointer& one) { jit::fuseStaticSubgraphs(one, 1); }},
      {kLargeStaticSubgraphs,
       [](GraphPointer& one) { jit::fuseStaticSubgraphs(one, kLargeSubgraph); }}};
  for (const std::string& pass : spec.passes) {
    if (pass != kTensorExpr) kPasses.at(pass)(graph);
  }
}

}  // namespace srgen
