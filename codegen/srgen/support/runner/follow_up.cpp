#include "runner/follow_up.h"

namespace srgen {
namespace {

constexpr int kStepsBack = 4;  // a case's runs

// A call that damages the heap may take later calls' inputs with it, so an earlier one's stand.
std::string last_inputs(Worker& worker, const Request& request, int last_step) {
  for (int step = last_step; step > std::max(0, last_step - kStepsBack); --step) {
    const Verdict replay = worker.exchange(request, step).verdict;
    if (!replay.fails_with(Kind::eager_crash)) return replay.inputs;
  }
  return {};
}

}  // namespace

Answer ask(Worker& worker, const Request& request) {
  if (!worker.settings().forks) return worker.exchange(request);
  const bool was_used = worker.process().is_alive();
  Answer answer = worker.exchange(request);
  Verdict& verdict = answer.verdict;
  if (worker.spec().drawing.nodes > 0 && verdict.state == Verdict::kFailed &&
      !worker.process().is_alive()) {
    if (verdict.blames_the_runtime()) return answer;  // triage shows the inputs
    if (was_used)
      worker.exchange(request);  // a new worker prepares its ops, so it counts other steps
  }
  const int last_step = worker.process().progress().step;
  // A worker that is gone could not say what it was given. A new one gets that far, and says it.
  if (!worker.process().is_alive() && verdict.state == Verdict::kFailed && verdict.inputs.empty() &&
      last_step > 0) {
    verdict.inputs = last_inputs(worker, request, last_step);
    if (was_used && verdict.fails_with(Kind::eager_crash) &&
        !worker.exchange(request).verdict.fails_with(Kind::eager_crash)) {
      verdict.message +=
          "; a new process survives this case, so an earlier one may have done the damage";
    }
  }
  return answer;
}

Verdict check_with_care(Worker& worker, const std::string& case_id) {
  if (worker.process().is_alive()) {
    const Verdict verdict = worker.exchange({"test", {}, case_id}).verdict;
    if (verdict.state != Verdict::kFailed) return verdict;
    worker.process().stop();
  }
  const Verdict verdict = ask(worker, {"test", {}, case_id}).verdict;
  if (verdict.state == Verdict::kFailed) worker.process().stop();
  return verdict;
}

// A failure may have damaged its process, so each attempt gets a new one. Forking for every step
// is ten times as slow, so it is for the failures that need it.
Verdict triage(Worker& worker, const std::string& case_id, const Verdict& failure) {
  if (!failure.blames_the_runtime() || failure.node) return failure;
  const bool is_deadly = failure.kind == Kind::crash || failure.kind == Kind::timeout ||
                         failure.kind == Kind::overflow;
  for (const std::string action : {"triage", "triage_in_forks"}) {
    if (is_deadly && action == "triage") continue;
    if ((worker.settings().has_context() || !worker.settings().forks) &&
        action == "triage_in_forks")
      break;
    worker.process().stop();
    Verdict verdict = worker.exchange({action, {}, case_id}).verdict;
    worker.process().stop();
    if (verdict.state == Verdict::kPassed) break;
    if (verdict.divergence.empty() && !verdict.reduced && !verdict.node) continue;
    verdict.steered = failure.steered;
    verdict.stack = failure.stack;
    if (verdict.node) {
      verdict.inputs = failure.inputs;  // without those that stand in for known faults' nodes
      verdict.message.erase(verdict.message.find_last_not_of('\n') + 1);
      verdict.message += "\nThe first wrong node is " + verdict.node->text();
    }
    if (verdict.kernel.empty()) verdict.kernel = failure.kernel;
    return verdict;
  }
  return failure;
}

}  // namespace srgen
