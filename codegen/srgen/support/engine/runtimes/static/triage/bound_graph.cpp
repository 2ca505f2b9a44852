#include "engine/runtimes/static/triage/bound_graph.h"

#include <torch/csrc/jit/passes/constant_propagation.h>
#include <torch/csrc/jit/passes/dead_code_elimination.h>
#include <torch/csrc/jit/passes/remove_mutation.h>

#include "engine/checks/soundness.h"
#include "engine/inputs/progress.h"
#include "engine/inputs/rejection.h"
#include "engine/program/graphs.h"
#include "engine/runtimes/static/triage/constants.h"
#include "engine/runtimes/static/wiring.h"

namespace srgen {
namespace {

Trial trial_of(const Program& program, const BoundGraph& bound, const GraphContext& context) {
  enter(Phase::kReference);
  context.backend.set_garbage(Garbage::kForReference);
  Trial trial{program, context.terms, context.backend, bound.runs};
  const auto reference = reference_executor(program);
  for (Run& run : trial.runs) run.reference = reference->observe_as_reference(run, context.backend);
  return trial;
}

}  // namespace

std::vector<jit::Node*> BoundGraph::nodes() const { return nodes_in(graph->block()); }

BoundGraph bound_graph_of(const Trial& trial) {
  const Wiring wiring(trial.program, graph_style_of(trial.test_case), trial.runs);
  BoundGraph bound{wiring.build(nullptr), {}};
  return_only(*bound.graph, bound.graph->outputs().vec());
  for (const Run& run : trial.runs) {
    if (!run.reference.raised) bound.runs.push_back({wiring.graph_inputs(run.inputs), run.seed});
  }
  return bound;
}

std::shared_ptr<jit::Graph> after_torchscripts_passes(const std::shared_ptr<jit::Graph>& graph) {
  std::shared_ptr<jit::Graph> copy = graph->copy();
  jit::ConstantPropagation(copy);
  jit::RemoveTensorMutation(copy);
  jit::ConstantPropagation(copy);
  jit::EliminateDeadCode(copy);
  return copy;
}

GraphContext::GraphContext(const Spec& spec, const Case& test_case, const Settings& settings)
    : spec(spec), terms(kBaseCase), settings(settings), backend(backend_for(settings.device)) {
  // These are about the row's own graph, not about what is left of it.
  this->spec.has = this->spec.lacks = {};
  this->spec.raises = this->spec.refused = "";
  if (spec.compare.size() > 1) this->spec.compare = {};
  std::vector<Term> kept = test_case.terms();
  std::erase_if(kept, [](const Term& term) { return term.axis == "graph"; });
  terms = Case(std::move(kept));
}

Verdict GraphContext::judge(const BoundGraph& bound, bool needs_content) const {
  const Program program = program_of_graph(spec, bound.graph);
  Constants constants(*bound.graph);
  const Trial trial = trial_of(program, bound, *this);
  constants.forget_the_changed();
  Verdict verdict;
  try {
    verdict = srgen::judge(trial, [] { return std::vector<Run>(); });
    reject_unless(!needs_content || verdict.state != Verdict::kPassed || has_content(trial),
                  "nothing was compared: the results are all NaN, infinite, None or empty");
  } catch (const Rejection&) {
    if (constants.first_changed().empty()) throw;
  }
  const std::string changed = constants.first_changed();
  if (changed.empty()) return verdict;
  has_changed_a_constant_ = true;
  return {Verdict::kFailed, "the runtime writes to a weight or other constant, of " + changed,
          Kind::input_changed, "", verdict.kernel};
}

void GraphContext::watch(const BoundGraph& bound, const Watcher& watcher, size_t& run_index) const {
  enter(Phase::kReference);
  const auto interpreter = watched_interpreter(bound.graph, watcher);
  for (run_index = 0; run_index < bound.runs.size(); ++run_index) {
    interpreter->observe_as_reference(bound.runs[run_index], backend);
  }
}

bool GraphContext::is_changed_by_torchscript(const BoundGraph& bound) const {
  const Program program = program_of_graph(spec, bound.graph);
  const Trial trial = trial_of(program, bound, *this);
  try {
    const auto interpreter = interpreter_executor(after_torchscripts_passes(bound.graph));
    return std::any_of(trial.runs.begin(), trial.runs.end(), [&](const Run& run) {
      const Observation seen = interpreter->observe(run, backend);
      return check_results({trial, run, seen}) || check_arguments({trial, run, seen});
    });
  } catch (const std::exception&) {
    return true;
  }
}

}  // namespace srgen
