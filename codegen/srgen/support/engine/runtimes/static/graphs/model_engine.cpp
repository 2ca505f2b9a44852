// A saved model. Each case is some of its runs, on one runtime.
#include "engine/runtimes/static/graphs/graph_engine.h"
#include "engine/runtimes/static/model/census.h"
#include "engine/runtimes/static/model/freezing.h"
#include "engine/runtimes/static/model/saved_model.h"
#include "engine/runtimes/static/triage/places.h"

namespace srgen {
namespace {

class ModelEngine final : public GraphEngine {
 public:
  using GraphEngine::GraphEngine;

  Verdict check(const std::string& case_id) override {
    Verdict verdict = GraphEngine::check(case_id);
    if (jit::Node* node = verdict.fails_with(Kind::error) ? refused() : nullptr) {
      verdict.node = place_of(node);
      verdict.message = "the runtime refuses the model because of " + verdict.node->text();
      verdict.inputs = "";
    }
    return verdict;
  }

  Verdict count_nodes(NodeCounts& counts) override {
    return attempt([&] {
      counts = count_kernels(model().graph());
      counts["never run"] = count_unreached(model().every_case(context_.backend), context_);
      return Verdict{};
    });
  }

 private:
  BoundGraph graph_for_case(const Case& test_case, std::vector<std::string>&) override {
    as_saved_ = model().observe_as_saved(test_case, context_.backend);
    return model().graph_for_case(test_case, as_saved_.size(), context_.backend);
  }

  MaybeFinding check_reference(const BoundGraph& bound) const override {
    return check_freezing(bound, as_saved_, context_);
  }

  const SavedModel& model() {
    if (!model_) model_.emplace(context_.settings);
    return *model_;
  }

  jit::Node* refused() { return refused_node(model().graph()); }

  std::optional<SavedModel> model_;
  std::vector<Observation> as_saved_;  // of the latest case
};

}  // namespace

std::unique_ptr<Engine> make_model_engine(const Spec& spec, const Settings& settings) {
  return std::make_unique<ModelEngine>(spec, settings);
}

}  // namespace srgen
