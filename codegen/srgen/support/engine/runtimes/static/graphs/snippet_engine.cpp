#include "engine/runtimes/static/graphs/snippet_engine.h"

#include "engine/attempt.h"
#include "engine/runtimes/static/drawing/drawer.h"
#include "engine/runtimes/static/triage/known.h"

namespace srgen {
namespace {

// The drawer cannot rule this out, as it sees only the first trip of a loop.
bool changes_dtype_between_runs(const Snippet& snippet, const Stage& stage) {
  size_t run = 0;
  std::map<jit::Node*, std::map<size_t, at::ScalarType>> first_dtypes;
  const auto note = [&](jit::Node* node, c10::ArrayRef<IValue> results) {
    if (!results.empty() && results[0].isTensor() && results[0].toTensor().defined())
      first_dtypes[node].try_emplace(run, results[0].toTensor().scalar_type());
  };
  stage.watch(snippet, {.after = note}, run);
  for (const auto& [node, by_run] : first_dtypes) {
    for (const auto& [index, dtype] : by_run) {
      if (dtype != by_run.begin()->second) return true;
    }
  }
  return false;
}

class DrawingEngine final : public SnippetEngine {
 public:
  DrawingEngine(const Spec& spec, const Settings& settings)
      : SnippetEngine(spec, settings), drawer_(spec.drawing.ops, spec.drawing.nodes, settings) {}

 private:
  Snippet snippet_for(const Case& test_case, std::vector<std::string>& steered) override {
    Snippet snippet = drawer_.draw(std::stoull(test_case.get("draw")));
    for (const std::string& id : steer_round_known_faults(snippet, stage_)) steered.push_back(id);
    const std::vector<jit::Node*> nodes = snippet.nodes();
    reject_unless(std::any_of(nodes.begin(), nodes.end(),
                              [](const jit::Node* node) { return !node->kind().is_prim(); }),
                  steered.empty() ? "no op could be placed in the program"
                                  : "each of the program's ops meets a known fault");
    return snippet;
  }

  void require_supported(const Snippet& snippet) const override {
    reject_unless(!changes_dtype_between_runs(snippet, stage_),
                  "a dtype changes between runs, which the runtime does not allow");
  }

  Drawer drawer_;
};

}  // namespace

Verdict SnippetEngine::attempt(const std::function<Verdict()>& work) const {
  return srgen::attempt(stage_.backend, [] { return nullptr; }, work);
}

Case SnippetEngine::staged(const std::string& case_id) {
  std::vector<Term> switches = Case(case_id).terms();
  std::erase_if(switches,
                [](const Term& term) { return term.axis != "mode" && term.axis != "runtime"; });
  stage_.terms = Case(switches);
  require_fit(stage_.terms, {stage_.spec, {"", "", {}, {}}});
  return Case(case_id);
}

// Drawing tries calls that may be invalid, and a GPU refuses some of those by an assert.
Snippet SnippetEngine::drawn_safely(const std::string& case_id, std::vector<std::string>& steered) {
  try {
    Snippet snippet = snippet_for(staged(case_id), steered);
    if (stage_.backend.is_healthy()) return snippet;
  } catch (const std::exception&) {
    if (stage_.backend.is_healthy()) throw;
  }
  throw Rejection("a call that was tried for the program poisoned the device");
}

Verdict SnippetEngine::check(const std::string& case_id) {
  std::vector<std::string> steered;
  Verdict verdict = attempt([&] {
    const Snippet snippet = drawn_safely(case_id, steered);
    if (stage_.backend.overflows() > 0) return eager_overflow();
    if (const MaybeFinding unsound = check_reference(snippet))
      return Verdict{Verdict::kFailed, unsound->message, unsound->kind};
    const Verdict judged = stage_.judge(snippet, /*needs_content=*/true);
    if (judged.blames_the_runtime() && !is_poisoned()) require_supported(snippet);
    return judged;
  });
  if (verdict.state != Verdict::kFailed && stage_.backend.overflows() > 0)
    verdict = eager_overflow();
  verdict.steered = steered;
  return verdict;
}

Verdict SnippetEngine::triage(const std::string& case_id, const Isolation& isolation) {
  return attempt([&] {
    std::vector<std::string> steered;
    return srgen::triage(snippet_for(staged(case_id), steered), stage_, {isolation});
  });
}

bool SnippetEngine::is_poisoned() const {
  return stage_.is_damaged() || !stage_.backend.is_healthy();
}

std::unique_ptr<Engine> make_drawing_engine(const Spec& spec, const Settings& settings) {
  return std::make_unique<DrawingEngine>(spec, settings);
}

}  // namespace srgen
