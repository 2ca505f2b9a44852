// A user's TorchScript module and its inputs, as the runtime would get them.
#pragma once

#include "engine/runtimes/static/triage/bound_graph.h"

namespace srgen {

class SavedModel {
 public:
  // Throws BadTerm if the module cannot be loaded, or the inputs do not fit it.
  explicit SavedModel(const Settings& settings);

  const jit::Module& loaded() const { return loaded_; }
  const jit::Module& frozen() const { return frozen_; }
  // The frozen `forward`. Its first input is `self` only if it still has attributes to use.
  const std::shared_ptr<jit::Graph>& graph() const { return graph_; }

  // The arguments of the case's first run, without `self`.
  const Values& first_arguments(const Case& test_case) const;
  // What the module as saved makes of each of the case's runs. Its `self` is left out. Throws
  // BadTerm if the interpreter refuses a run.
  std::vector<Observation> observe_as_saved(const Case& test_case, const Backend& backend) const;
  // That many runs of the frozen graph. Each one's `self` is as the run before left it.
  BoundGraph graph_for_case(const Case& test_case, size_t runs, const Backend& backend) const;
  // Each of the user's runs once, in its case.
  std::vector<BoundGraph> every_case(const Backend& backend) const;

 private:
  const std::vector<size_t>& runs_of(const Case& test_case) const;
  // The runs come round again. It has no `self`.
  Run run_at(const Case& test_case, size_t position) const;

  uint64_t seed_;
  jit::Module loaded_, frozen_;
  std::shared_ptr<jit::Graph> graph_;
  bool has_state_;
  std::vector<Values> runs_;
  std::map<std::string, std::vector<size_t>> cases_;
};

}  // namespace srgen
