#include "engine/runtimes/static/triage/alone.h"

#include "engine/inputs/progress.h"
#include "engine/known/excuses.h"
#include "engine/program/graphs.h"
#include "engine/values/copy.h"

namespace srgen {
namespace {

constexpr size_t kMostCallsAlone = 8;

bool has_kernel_of_its_own(jit::Node* node, const GraphContext& context) {
  const c10::FunctionSchema* schema = node->kind().is_prim() ? nullptr : node->maybeSchema();
  return schema && c10::Dispatcher::singleton().findSchema(schema->operator_name()) &&
         kernel_of(node, has_out_variants(context.backend)) != kFallback;
}

bool have_the_same_dtypes(const Values& one, const Values& other) {
  return std::ranges::equal(tensors_in(one), tensors_in(other), {}, &Tensor::scalar_type,
                            &Tensor::scalar_type);
}

std::map<jit::Node*, std::vector<Run>> calls_of(const std::set<jit::Node*>& nodes,
                                                const BoundGraph& bound,
                                                const GraphContext& context) {
  std::map<jit::Node*, std::vector<Run>> calls;
  const auto note = [&](jit::Node* node, c10::ArrayRef<IValue> given) {
    if (!nodes.contains(node)) return;
    std::vector<Run>& runs = calls[node];
    const Values arguments = given.vec();
    if (runs.empty() ||
        (runs.size() < kMostCallsAlone && have_the_same_dtypes(arguments, runs[0].inputs))) {
      runs.push_back({replicate(arguments)});
    }
  };
  size_t run = 0;
  if (!nodes.empty()) context.watch(bound, {.before = note}, run);
  return calls;
}

bool is_wrong_alone(jit::Node* node, std::vector<Run> runs,
                    const std::vector<const Divergence*>& faults, const GraphContext& context) try {
  const Spec no_rows;
  Program program{{no_rows, node->schema()}};
  program.op = jit::findOperatorFor(program.schema.operator_name());
  const bool builds_lists = std::ranges::any_of(node->inputs(), [](const jit::Value* input) {
    return input->node()->kind() == c10::prim::ListConstruct;
  });
  runs.push_back(runs.front());  // a kernel may take another path from its second run on
  Trial trial{program, Case(builds_lists ? "graph=lists" : kBaseCase), context.backend, runs};
  for (Run& run : trial.runs)
    run.reference = reference_executor(program)->observe_as_reference(run, context.backend);
  const Verdict verdict = judge_with_known(trial, faults, [] { return std::vector<Run>(); });
  return verdict.state == Verdict::kFailed && verdict.divergence.empty() &&
         is_about_results(verdict.kind);
} catch (const Rejection&) {
  return false;
} catch (const Untestable&) {
  return false;
}

}  // namespace

std::set<jit::Node*> wrong_alone(const std::vector<Sighting>& sightings, const BoundGraph& bound,
                                 const GraphContext& context) {
  std::set<jit::Node*> nodes;
  std::map<jit::Node*, std::vector<const Divergence*>> faults_of_ops;
  for (const Sighting& one : sightings) {
    nodes.insert(one.node);
    for (jit::Block* block : one.node->blocks()) {
      for (jit::Node* inner : nodes_in(block)) nodes.insert(inner);
    }
    if (!one.fault->pattern) faults_of_ops[one.node].push_back(&one.fault->divergence);
  }
  for (const Sighting& one : sightings) {
    if (one.fault->divergence.may_end_the_process()) nodes.erase(one.node);
  }
  std::erase_if(nodes, [&](jit::Node* node) { return !has_kernel_of_its_own(node, context); });
  std::set<jit::Node*> wrong;
  for (const auto& [node, runs] : calls_of(nodes, bound, context)) {
    if (is_wrong_alone(node, runs, faults_of_ops[node], context)) wrong.insert(node);
    enter(Phase::kReference);
    context.backend.set_garbage(Garbage::kForReference);
  }
  return wrong;
}

}  // namespace srgen
