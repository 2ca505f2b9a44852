#include "engine/checks/graph_rounding.h"

#include "engine/execute/float64.h"
#include "engine/execute/probe.h"
#include "engine/execute/recorder.h"
#include "engine/values/copy.h"
#include "engine/values/rounding.h"

namespace srgen {
namespace {

// Later nodes may scale a result up, so small values get a smaller absolute tolerance.
Criteria criteria_for_node(const Tensor& result) {
  const auto largest = in_float64(result).abs().nan_to_num(0, 0).max().item<double>();
  return {Comparison::kValues, [largest](at::ScalarType dtype) {
            const Tolerance usual = usual_tolerance(dtype);
            return Tolerance{usual.relative, usual.absolute * std::min(largest, 1.0)};
          }};
}

// Whether `other` is what the node may give for these arguments, when it rounds otherwise.
bool is_other_rounding(const Tensor& other, const Tensor& own, const jit::Value* value,
                       const Values& arguments) {
  if (compare(other, own, {Comparison::kMetadata}) || other.equal(own)) return false;
  const std::optional<Values> results = node_in_float64(value->node(), arguments);
  if (!results) return !compare(other, own, criteria_for_node(own));
  const Tensor precise = results->at(value->offset()).toTensor();
  // A node that rounds nothing, as clamp does not, must keep its ties.
  if (precise.dtype() != own.dtype() && precise.equal(in_float64(own))) return false;
  return agreement_of(other, own, precise, criteria_for_node(own)) <= Agreement::kRounded;
}

// A twin of the executor goes through the same runs, and the last one's record stays.
void record_run(const Evidence& evidence, Recorder& recorder) {
  const Trial& trial = evidence.trial;
  Program recording = trial.program;
  recording.graph = recorder.recording_graph();
  const Trial recorded{recording, trial.test_case, trial.backend, trial.runs};
  const std::unique_ptr<Executor> twin = evidence.executor->twin_for(recorded);
  for (size_t i = 0; twin && i <= evidence.run_index; ++i) {
    recorder.clear();
    twin->observe(trial.runs[i], trial.backend);
    twin->finish_run();
  }
}

// The interpreter, which takes over each result of the executor's that is right for the inputs that
// its node got. Any other fault, of a kernel, a pass or the planner, is not in what this gives.
Observation with_the_executors_rounding(const Evidence& evidence) try {
  const auto& graph = evidence.trial.program.graph;
  Recorder recorder(*graph);
  record_run(evidence, recorder);
  Values arguments;
  const auto before = [&](jit::Node* node, c10::ArrayRef<IValue> given) {
    const c10::FunctionSchema* schema = node->maybeSchema();
    arguments = schema && schema->is_mutable() ? replicate(given.vec()) : given.vec();
  };
  const auto after = [&](jit::Node* node, c10::ArrayRef<IValue> results) {
    for (const jit::Value* value : node->outputs()) {
      const Tensor other = recorder.take(value);
      if (!other.defined() || !holds_floats(results[value->offset()].toTensor())) continue;
      const Tensor& own = results[value->offset()].toTensor();
      if (is_other_rounding(other, own, value, arguments)) own.copy_(other);
    }
  };
  const Watcher watcher{before, after};
  return watched_interpreter(graph, watcher)->observe(evidence.run, evidence.trial.backend);
} catch (const std::exception&) {
  return evidence.run.reference;
}

}  // namespace

MaybeFinding compare_with_reference(const Evidence& evidence, const Pick& pick, Comparison how) {
  const auto& [trial, run, seen] = std::tie(evidence.trial, evidence.run, evidence.seen);
  const IValue actual = pick(seen), expected = pick(run.reference);
  const Criteria criteria = criteria_for(trial.spec(), how, expected);
  const MaybeFinding finding = compare(actual, expected, criteria);
  if (!finding || !trial.program.graph || how != Comparison::kValues || run.reference.raised ||
      (finding->kind != Kind::values && finding->kind != Kind::shape)) {
    return finding;
  }
  if (!run.in_float64) {
    run.in_float64 =
        graph_in_float64(*trial.program.graph, run, trial.backend).value_or(run.reference);
  }
  const IValue precise = pick(*run.in_float64);
  if (agreement_of(actual, expected, precise, criteria) <= Agreement::kRounded) {
    trial.leniency.allow("it is within the reference's own error against float64", *finding);
    return {};
  }
  if (!evidence.executor) return finding;
  if (!seen.retraced)
    seen.retraced = std::make_shared<Observation>(with_the_executors_rounding(evidence));
  if (compare(actual, pick(*seen.retraced), criteria)) return finding;
  if (differs_in_noise(actual, expected, precise)) {
    trial.leniency.give_up(*finding);
  } else {
    trial.leniency.allow("each node is right for the inputs that it got", *finding);
  }
  return {};
}

}  // namespace srgen
