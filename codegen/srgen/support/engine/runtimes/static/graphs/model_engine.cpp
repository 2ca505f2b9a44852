// A saved model. Each case is some of its runs, on one runtime.
#include "engine/runtimes/static/graphs/snippet_engine.h"
#include "engine/runtimes/static/model/census.h"
#include "engine/runtimes/static/model/freezing.h"
#include "engine/runtimes/static/model/saved_model.h"
#include "engine/runtimes/static/triage/places.h"

namespace srgen {
namespace {

class ModelEngine final : public SnippetEngine {
 public:
  using SnippetEngine::SnippetEngine;

  Verdict check(const std::string& case_id) override {
    Verdict verdict = SnippetEngine::check(case_id);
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
      counts["never run"] = count_unreached(model().every_case(stage_.backend), stage_);
      return Verdict{};
    });
  }

 private:
  Snippet snippet_for(const Case& test_case, std::vector<std::string>&) override {
    as_saved_ = model().observe_as_saved(test_case, stage_.backend);
    return model().snippet_for(test_case, as_saved_.size(), stage_.backend);
  }

  MaybeFinding check_reference(const Snippet& snippet) const override {
    return check_freezing(snippet, as_saved_, stage_);
  }

  const SavedModel& model() {
    if (!model_) model_.emplace(stage_.settings);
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
