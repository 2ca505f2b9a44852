#include "engine/checks/judge.h"

#include "engine/checks/soundness.h"
#include "engine/inputs/progress.h"
#include "engine/inputs/rejection.h"
#include "engine/values/copy.h"

namespace srgen {
namespace {

class Judge {
 public:
  Judge(const Trial& trial, const Excuse& excuse) : trial_(trial), excuse_(excuse) {}

  Verdict verdict(const RunsOnCpu& runs_on_cpu) {
    // An out= form that mishandles its buffer is no reference for the runtime.
    MaybeFinding finding;
    if (trial_.spec().varies_a_buffer(trial_.test_case)) finding = of_the_reference({});
    if (!finding && !first_known_) finding = of_the_runtime();
    enter(Phase::kReference);
    if (!finding) finding = of_the_reference(runs_on_cpu());
    if (finding) return failure(*finding);
    if (first_known_) {
      first_known_->kernel = kernel_;
      first_known_->witnesses = trial_.witnesses;
      return *first_known_;
    }
    if (declined_) return {.state = Verdict::kDeclined, .message = *declined_, .kernel = kernel_};
    if (!trial_.leniency.not_compared.empty()) throw Rejection(trial_.leniency.not_compared);
    return {.message = remark_,
            .kernel = kernel_,
            .allowance = trial_.leniency.allowance,
            .witnesses = trial_.witnesses};
  }

 private:
  // A run that has returned, and what it is held to from then on.
  struct Held {
    size_t run_index;
    Executor* executor;
    Observation seen;
    std::optional<Run> as_seen{};  // if it met a known fault
  };

  const Run& run() const { return trial_.runs[run_index_]; }

  Finding in_this_run(const Finding& finding) const {
    return *located(c10::str(mode_name_, ", run ", run_index_ + 1, " of ", trial_.runs.size()),
                    finding);
  }

  bool stands(const Finding& finding, const Evidence& evidence) {
    const Finding placed = in_this_run(finding);
    const std::string id = excuse_ ? excuse_(placed, evidence) : "";
    if (id.empty()) return true;
    ++known_findings_;
    if (!first_known_) {
      first_known_ = {Verdict::kFailed,
                      placed.message,
                      placed.kind,
                      describe_arguments(trial_.program.schema, run().inputs),
                      "",
                      id};
    }
    return false;
  }

  MaybeFinding ask(Moment moment, const Evidence& evidence) {
    return ask_checks(moment, evidence, [&](const Finding& one) { return stands(one, evidence); });
  }

  MaybeFinding ask(Moment moment, const Held& held) {
    return ask(moment, {trial_, held.as_seen ? *held.as_seen : run(), held.seen, held.executor,
                        nullptr, run_index_});
  }

  MaybeFinding thrown(const std::exception& error) {
    const auto* caught = dynamic_cast<const CaughtFault*>(&error);
    const Finding finding = caught ? Finding{caught->kind, caught->what()}
                                   : Finding{Kind::error, "throws: " + message_of(error)};
    if (!stands(finding, {trial_, run(), {}, nullptr, nullptr, run_index_})) return {};
    return finding;
  }

  MaybeFinding of_the_runtime() {
    const Runtime& runtime = runtime_under_test();
    std::vector<Mode> modes;
    try {
      modes = runtime.modes_for(trial_);
    } catch (const NoGraphReachesIt& why) {
      if (!trial_.program.functional) throw;
      remark_ = c10::str("only eager's out= form is checked; ", why.what());
    }
    for (const Mode& mode : modes) {
      if (const MaybeFinding finding = in_mode(mode)) return in_this_run(*finding);
      // An op's modes differ only in the runtime's own kernels; the base case holds them to that.
      const bool is_eagers = !kernel_.empty() && !runtime.description.is_own(kernel_);
      if (trial_.program.op && is_eagers && !trial_.test_case.is_base()) break;
    }
    return {};
  }

  MaybeFinding in_mode(const Mode& mode) {
    enter(Phase::kRuntime);
    trial_.backend.set_garbage(Garbage::kForRuntime);
    mode_name_ = mode.name;
    run_index_ = 0;
    announce(run().inputs);
    const MaybeFinding finding = through_all_runs(mode.new_executor);
    // A block's margins are read when it is freed, so this waits for the executor's end.
    if (trial_.backend.overflows() == 0) return finding;
    run_index_ = std::min(run_index_, trial_.runs.size() - 1);
    return Finding{Kind::overflow, "writes outside a tensor's memory"};
  }

  void note_kernel(const Executor& executor) {
    if (kernel_.empty()) kernel_ = executor.kernel();
  }

  MaybeFinding through_all_runs(const NewExecutor& new_executor) {
    std::vector<std::unique_ptr<Executor>> executors;
    std::vector<Held> history;
    bool needs_executor = true;
    for (run_index_ = 0; run_index_ < trial_.runs.size(); ++run_index_) {
      try {
        if (needs_executor) executors.push_back(new_executor());
        needs_executor = !trial_.shares_a_runtime;
        note_kernel(*executors.back());
        if (MaybeFinding finding = one_run(*executors.back(), history)) return finding;
      } catch (const Declined& why) {
        if (!declined_) declined_ = why.what();  // another run may still fail
      } catch (const std::exception& error) {
        if (MaybeFinding finding = thrown(error)) return finding;
        needs_executor = true;  // a throw may have left it in any state
      }
    }
    for (const Held& held : history) {
      if (held.run_index + 1 == trial_.runs.size()) break;
      run_index_ = held.run_index;
      try {
        if (MaybeFinding finding = ask(Moment::kLaterRunsDone, held)) return finding;
      } catch (const std::exception& error) {
        if (MaybeFinding finding = thrown(error)) return finding;
      }
    }
    return {};
  }

  MaybeFinding one_run(Executor& executor, std::vector<Held>& history) {
    Held held{run_index_, &executor, executor.observe(run(), trial_.backend)};
    note_kernel(executor);
    const size_t known_before = known_findings_;
    if (MaybeFinding finding = ask(Moment::kRunReturned, held)) return finding;
    if (known_findings_ > known_before) {
      held.as_seen = run();
      held.as_seen->reference = {replicate(held.seen.results), replicate(held.seen.arguments)};
    }
    if (executor.takes_results_back()) give_up_products(held);
    if (MaybeFinding finding = ask(Moment::kRunFinished, held)) return finding;
    history.push_back(std::move(held));
    return {};
  }

  // A tensor that a program stored in a container of the caller's is one of them. A model's callers
  // cannot know what it stores, and its next run may read that.
  void give_up_products(Held& held) const {
    held.seen.results.clear();
    if (trial_.program.op || trial_.spec().is_model) return;
    const Values& expected = (held.as_seen ? *held.as_seen : run()).reference.arguments;
    for (size_t i = 0; i < expected.size(); ++i) {
      if (is_container(expected[i])) held.seen.arguments[i] = expected[i];
    }
  }

  MaybeFinding of_the_reference(const std::vector<Run>& on_cpu) {
    mode_name_ = "eager";
    for (run_index_ = 0; run_index_ < trial_.runs.size(); ++run_index_) {
      if (run().is_broken) continue;
      const Evidence evidence{trial_,
                              run(),
                              run().reference,
                              nullptr,
                              on_cpu.empty() ? nullptr : &on_cpu[run_index_],
                              run_index_};
      if (const MaybeFinding finding = ask(Moment::kRuntimePassed, evidence))
        return in_this_run(*finding);
    }
    return {};
  }

  Verdict failure(const Finding& finding) {
    Verdict verdict{Verdict::kFailed, finding.message, finding.kind, "", kernel_};
    const Backend& backend = trial_.backend;
    if (!backend.is_healthy()) return verdict;  // nothing more can be asked of this process
    verdict.inputs = describe_arguments(trial_.program.schema, run().inputs);
    const int overflows_before = backend.overflows();
    // An overflow is noticed only after the last run, and any of them may be eager's.
    for (size_t i = 0; finding.kind == Kind::overflow && i < trial_.runs.size(); ++i) {
      is_repeatable(trial_, trial_.runs[i]);
      if (backend.overflows() == overflows_before) continue;
      return eager_overflow(describe_arguments(trial_.program.schema, trial_.runs[i].inputs));
    }
    const bool repeats = is_repeatable(trial_, run());
    if (backend.overflows() != overflows_before) return eager_overflow(verdict.inputs);
    if (!repeats) {
      if (const MaybeFinding wrong = check_row_reference({trial_, run(), run().reference})) {
        return {Verdict::kFailed, wrong->message, wrong->kind, verdict.inputs, kernel_};
      }
      throw Rejection(
          "eager disagrees with itself, as when it reads unset memory: " + finding.message,
          Rejection::kUnrepeatable);
    }
    return verdict;
  }

  const Trial& trial_;
  const Excuse& excuse_;
  std::string mode_name_;
  size_t run_index_ = 0;  // of the run being judged
  size_t known_findings_ = 0;
  std::optional<Verdict> first_known_;
  std::optional<std::string> declined_;
  std::string kernel_, remark_;
};

}  // namespace

Verdict eager_overflow(const std::string& inputs) {
  return {Verdict::kFailed, "eager writes outside a tensor's memory", Kind::eager_overflow, inputs};
}

Verdict judge(const Trial& trial, const RunsOnCpu& runs_on_cpu, const Excuse& excuse) {
  return Judge(trial, excuse).verdict(runs_on_cpu);
}

}  // namespace srgen
