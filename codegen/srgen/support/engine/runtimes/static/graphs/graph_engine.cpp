#include "engine/runtimes/static/graphs/graph_engine.h"

#include <sstream>

#include "engine/attempt.h"
#include "engine/runtimes/static/drawing/drawer.h"
#include "engine/runtimes/static/triage/edits.h"
#include "engine/runtimes/static/triage/known.h"

namespace srgen {
namespace {

// The drawer cannot rule this out, as it sees only the first trip of a loop.
bool changes_dtype_between_runs(const BoundGraph& bound, const GraphContext& context) {
  size_t run = 0;
  std::map<jit::Node*, std::map<size_t, at::ScalarType>> first_dtypes;
  const auto note = [&](jit::Node* node, c10::ArrayRef<IValue> results) {
    if (!results.empty() && results[0].isTensor() && results[0].toTensor().defined())
      first_dtypes[node].try_emplace(run, results[0].toTensor().scalar_type());
  };
  context.watch(bound, {.after = note}, run);
  for (const auto& [node, by_run] : first_dtypes) {
    for (const auto& [index, dtype] : by_run) {
      if (dtype != by_run.begin()->second) return true;
    }
  }
  return false;
}

// Empty unless each kind is there. Shrinking leaves plain ops for those that do not matter, and
// nodes that only hold values, so neither kind counts unless there is no other.
std::vector<jit::Node*> ops_of_kinds(const BoundGraph& bound, const std::string& kinds) {
  std::set<std::string> wanted, found;
  std::istringstream words(kinds);
  for (std::string word; words >> word;) {
    if (std::islower(word[0]) || word[0] == '_') wanted.insert(word);
  }
  for (const char* plain : {"alias", "neg_", "neg"}) {
    if (wanted.size() > 1) wanted.erase(plain);
  }
  std::vector<jit::Node*> nodes = bound.nodes();
  std::erase_if(nodes,
                [&](jit::Node* one) { return !wanted.contains(one->kind().toUnqualString()); });
  for (const jit::Node* node : nodes) found.insert(node->kind().toUnqualString());
  return found == wanted ? nodes : std::vector<jit::Node*>();
}

class DrawingEngine final : public GraphEngine {
 public:
  DrawingEngine(const Spec& spec, const Settings& settings)
      : GraphEngine(spec, settings), drawer_(spec.drawing.ops, spec.drawing.nodes, settings) {}

  Verdict check_without(const std::string& case_id, const std::string& kinds) override {
    return attempt([&] {
      std::vector<std::string> steered;
      BoundGraph bound = graph_for_case(enter_case(case_id), steered);
      const std::vector<jit::Node*> nodes = ops_of_kinds(bound, kinds);
      reject_unless(!nodes.empty() && cut_out(bound, nodes, context_), "it lacks those nodes");
      tidy(bound);
      return context_.judge(bound);
    });
  }

 private:
  BoundGraph graph_for_case(const Case& test_case, std::vector<std::string>& steered) override {
    BoundGraph bound = drawer_.draw(std::stoull(test_case.get("draw")));
    for (const std::string& id : steer_round_known_faults(bound, context_)) steered.push_back(id);
    const std::vector<jit::Node*> nodes = bound.nodes();
    reject_unless(std::any_of(nodes.begin(), nodes.end(),
                              [](const jit::Node* node) { return !node->kind().is_prim(); }),
                  steered.empty() ? "no op could be placed in the program"
                                  : "each of the program's ops meets a known fault");
    return bound;
  }

  void require_supported(const BoundGraph& bound) const override {
    reject_unless(!changes_dtype_between_runs(bound, context_),
                  "a dtype changes between runs, which the runtime does not allow");
  }

  Drawer drawer_;
};

}  // namespace

Verdict GraphEngine::attempt(const std::function<Verdict()>& work) const {
  return srgen::attempt(context_.backend, [] { return nullptr; }, work);
}

Case GraphEngine::enter_case(const std::string& case_id) {
  std::vector<Term> switches = Case(case_id).terms();
  std::erase_if(switches,
                [](const Term& term) { return term.axis != "mode" && term.axis != "runtime"; });
  context_.terms = Case(switches);
  require_fit(context_.terms, {context_.spec, {"", "", {}, {}}});
  return Case(case_id);
}

// Drawing tries calls that may be invalid, and a GPU refuses some of those by an assert.
BoundGraph GraphEngine::drawn_safely(const std::string& case_id,
                                     std::vector<std::string>& steered) {
  try {
    BoundGraph bound = graph_for_case(enter_case(case_id), steered);
    if (context_.backend.is_healthy()) return bound;
  } catch (const std::exception&) {
    if (context_.backend.is_healthy()) throw;
  }
  throw Rejection("a call that was tried for the program poisoned the device");
}

Verdict GraphEngine::check(const std::string& case_id) {
  std::vector<std::string> steered;
  Verdict verdict = attempt([&] {
    const BoundGraph bound = drawn_safely(case_id, steered);
    if (context_.backend.overflows() > 0) return eager_overflow();
    if (const MaybeFinding unsound = check_reference(bound))
      return Verdict{Verdict::kFailed, unsound->message, unsound->kind};
    const Verdict judged = context_.judge(bound, /*needs_content=*/true);
    if (judged.blames_the_runtime() && !is_poisoned()) require_supported(bound);
    return judged;
  });
  if (verdict.state != Verdict::kFailed && context_.backend.overflows() > 0)
    verdict = eager_overflow();
  verdict.steered = steered;
  return verdict;
}

Verdict GraphEngine::triage(const std::string& case_id, const Isolation& isolation) {
  return attempt([&] {
    std::vector<std::string> steered;
    return srgen::triage(graph_for_case(enter_case(case_id), steered), context_, {isolation});
  });
}

bool GraphEngine::is_poisoned() const {
  return context_.is_damaged() || !context_.backend.is_healthy();
}

std::unique_ptr<Engine> make_drawing_engine(const Spec& spec, const Settings& settings) {
  return std::make_unique<DrawingEngine>(spec, settings);
}

}  // namespace srgen
