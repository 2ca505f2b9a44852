// A graph together with the inputs of its runs, which is all that it takes to show a failure.
#pragma once

#include "engine/checks/judge.h"
#include "engine/execute/probe.h"
#include "engine/runtimes/static/axes.h"
#include "engine/runtimes/static/kernels.h"

namespace srgen {

struct BoundGraph {
  std::shared_ptr<jit::Graph> graph;  // it has one output
  std::vector<Run> runs;              // their inputs and seeds alone

  // Its graph is its own, with the nodes in the same order. The inputs are shared.
  BoundGraph copy() const { return {graph->copy(), runs}; }
  std::vector<jit::Node*> nodes() const;
};

// The graph that a trial's case gives the runtime.
BoundGraph bound_graph_of(const Trial& trial);

// A copy, after the passes of TorchScript's own that the runtime starts with.
std::shared_ptr<jit::Graph> after_torchscripts_passes(const std::shared_ptr<jit::Graph>& graph);

// All else that decides how a graph is run and judged.
struct GraphContext {
  GraphContext(const Spec& spec, const Case& test_case, const Settings& settings);

  Spec spec;
  Case terms;
  const Settings& settings;
  const Backend& backend;

  // Throws Rejection if the interpreter has no answer.
  Verdict judge(const BoundGraph& bound, bool needs_content = false) const;
  // `run_index` is kept at the run that the watcher sees. Throws likewise.
  void watch(const BoundGraph& bound, const Watcher& watcher, size_t& run_index) const;
  // Whether those passes already change its outcome.
  bool is_changed_by_torchscript(const BoundGraph& bound) const;
  // Whether a runtime has written to memory that later verdicts depend on.
  bool is_damaged() const { return has_changed_a_constant_ || backend.overflows() > 0; }

 private:
  mutable bool has_changed_a_constant_ = false;
};

}  // namespace srgen
