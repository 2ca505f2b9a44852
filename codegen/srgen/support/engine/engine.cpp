#include "engine/engine.h"

#include "engine/attempt.h"
#include "engine/cases/axis.h"
#include "engine/checks/buffer_refusal.h"
#include "engine/checks/device_blame.h"
#include "engine/checks/judge.h"
#include "engine/checks/refusals.h"
#include "engine/checks/soundness.h"
#include "engine/graph_tools.h"
#include "engine/inputs/progress.h"
#include "engine/inputs/rejection.h"
#include "engine/known/excuses.h"
#include "engine/known/objections.h"
#include "engine/known/triggers.h"
#include "engine/ragged/cases.h"
#include "engine/ragged/trial.h"
#include "engine/saved_case.h"
#include "engine/values/print.h"
#include "engine/witnesses/layout.h"
#include "engine/witnesses/recording.h"

namespace srgen {
namespace {

// Deprecation notices would repeat for every case.
struct IgnoreWarnings final : c10::WarningHandler {
  void process(const c10::Warning&) override {}
};

// One thread is fastest for small cases; only large ones reach the parallel paths.
void use_threads_for(const Case& test_case) {
  const int wanted = test_case.get("shape") == "large" ? 2 : 1;
  if (at::get_num_threads() != wanted) at::set_num_threads(wanted);
}

Settings on_the_cpu(Settings settings) {
  settings.device = "cpu";
  return settings;
}

class TorchEngine final : public Engine {
 public:
  TorchEngine(const Spec& spec, const Settings& settings)
      : spec_(spec),
        settings_(settings),
        backend_(backend_for(settings.device)),
        known_(divergences_here(spec, settings)) {}

  Verdict list_variations(std::vector<std::string>& ids) override {
    return attempt([&] {
      ids = settings_.layout == kStrided ? dense_variations(program(), settings_)
                                         : list_ragged_cases(program(), settings_.layout);
      keep_those_that_fit_the_runtime(ids);
      return Verdict{};
    });
  }

  Verdict list_invalid_cases(std::vector<std::string>& ids) override {
    return attempt([&] {
      ids = invalid_cases(program(), settings_);
      keep_those_that_fit_the_runtime(ids);
      return Verdict{};
    });
  }

  Verdict list_recorded_cases(std::vector<std::string>& ids) override {
    return attempt([&] {
      ids = recording().case_ids();
      return Verdict{};
    });
  }

  Verdict expect(const std::string& case_id) override {
    return attempt([&] {
      const Case test_case(case_id);
      use_threads_for(test_case);
      runtime_under_test().expect(trial_of(test_case, settings_));
      return Verdict{};
    });
  }

  Verdict check(const std::string& case_id) override {
    const Verdict verdict = attempt([&] {
      const Case test_case(case_id);
      if (backend_.device().is_cpu()) return check_case(test_case);
      return with_the_device_to_answer(
          spec_, test_case, backend_,
          [&](Garbage garbage) { return trial_on_the_cpu(test_case, garbage); },
          [&] { return check_case(test_case); });
    });
    // A block's margins are read when it is freed, and the reference's blocks are the last.
    return verdict.state != Verdict::kFailed && backend_.overflows() > 0 ? eager_overflow()
                                                                         : verdict;
  }

  Verdict check_around_known(const std::string& case_id) override {
    std::set<size_t> met;
    avoids_ = [&, test_case = Case(case_id)](const Values& arguments, const Values& results) {
      bool is_met = false;
      for (const Divergence& fault : known_) {
        if (!fault.trigger || !fault.may_end_the_process() || !fault.covers(test_case)) continue;
        if (!is_triggered(fault, {program(), arguments, results})) continue;
        met.insert(fault.position);
        is_met = true;
      }
      return is_met;
    };
    Verdict verdict = check(case_id);
    avoids_ = {};
    verdict.met.merge(met);
    return verdict;
  }

  Verdict save(const std::string& case_id, const std::string& path) override {
    return attempt([&] {
      const Case test_case(case_id);
      use_threads_for(test_case);
      try {
        const Settings home = spec_.only_on.empty() ? on_the_cpu(settings_) : settings_;
        save_case(trial_of(test_case, home), backend_, path);
      } catch (const ReplayEnd& call) {
        save_fatal_call(program(), call, path);
        throw;
      }
      return Verdict{};
    });
  }

  Verdict triage(const std::string& case_id, const Isolation& isolation) override {
    return attempt([&] {
      const Case test_case(case_id);
      if (!runtime_under_test().graph_tools()) return Verdict{};
      return graph_tools().triage(trial_of(test_case, settings_), settings_, isolation);
    });
  }

  bool is_poisoned() const override { return backend_.overflows() > 0 || !backend_.is_healthy(); }

 private:
  Verdict attempt(const std::function<Verdict()>& work) {
    return srgen::attempt(backend_, [&] { return &program().schema; }, work);
  }

  const Program& program() {
    if (!program_) program_.emplace(program_of(spec_));
    return *program_;
  }

  const Recording& recording() {
    if (!recording_) recording_.emplace(spec_, settings_.replay_from);
    return *recording_;
  }

  // A finding takes the place of a pass or of a known failure.
  Verdict with_recordings(const Trial& trial, Verdict verdict) {
    const bool is_the_probe = spec_.name.empty();
    if (!spec_.is_op() || is_the_probe || is_poisoned()) return verdict;
    if (!settings_.record_in.empty() && !trial.runs.empty()) {
      record_case(trial, settings_.record_in);
      verdict.witnesses.merge(trial.witnesses);
    }
    if (settings_.replay_from.empty()) return verdict;
    const auto [finding, abstention, inputs] = recording().replay(trial);
    verdict.witnesses["recording"] = finding ? kDisagrees : abstention;
    if (!finding || (verdict.state == Verdict::kFailed && verdict.divergence.empty()))
      return verdict;
    return {Verdict::kFailed, finding->message, finding->kind, inputs, verdict.kernel, "",
            verdict.met};
  }

  std::string misfit_for_the_runtime(const Case& test_case) const {
    for (const Term& term : test_case.terms()) {
      if (std::string why = runtime_under_test().misfit_of(term, spec_); !why.empty()) return why;
    }
    return "";
  }

  void keep_those_that_fit_the_runtime(std::vector<std::string>& ids) const {
    std::erase_if(ids, [&](const std::string& id) {
      try {
        return !misfit_for_the_runtime(Case(id)).empty();
      } catch (const BadTerm&) {
        return true;  // the axis is another runtime's
      }
    });
  }

  Trial trial_of(const Case& test_case, const Settings& settings) {
    require_fit(test_case, program());
    if (const std::string why = misfit_for_the_runtime(test_case); !why.empty())
      throw Declined(why);
    return test_case.is_ragged() ? ragged_trial(program(), test_case, settings)
                                 : dense_trial(program(), test_case, settings, {.avoids = avoids_});
  }

  Verdict check_case(const Case& test_case) {
    if (!spec_.only_on.empty() && spec_.only_on != settings_.device_type()) {
      throw Untestable("it runs only with --device " + spec_.only_on);
    }
    use_threads_for(test_case);
    if (const MaybeFinding lone = lone_refusal_of_buffer(program(), test_case, settings_)) {
      return {Verdict::kFailed, lone->message, lone->kind};
    }
    if (const std::optional<Verdict> failure = refusal_unlike_the_cpus(test_case)) return *failure;
    try {
      Trial trial = trial_of(test_case, settings_);
      return with_recordings(trial, check_trial(with_witnesses(trial)));
    } catch (const RefusedRun& refused) {
      Trial trial{program(), test_case, backend_};
      MaybeFinding finding = check_refusal_against_row_reference(trial, refused);
      if (!finding) finding = check_refusal_against_other_inputs(with_witnesses(trial), refused);
      if (!finding) {
        const Verdict replayed = with_recordings(trial, {});
        if (replayed.state != Verdict::kFailed) throw;
        return replayed;
      }
      return {Verdict::kFailed, finding->message, finding->kind,
              describe_arguments(program().schema, refused.run.inputs)};
    }
  }

  const Trial& with_witnesses(Trial& trial) const {
    if (!settings_.hears_witnesses || !spec_.is_op() || trial.test_case.is_ragged()) return trial;
    trial.objection_to = [&](const Run& run, const Values& arguments, const Term& term) {
      static const std::vector<Divergence> kNone;
      const auto& faults = term.axis != "device" ? known_
                           : settings_.use_known ? spec_.divergences
                                                 : kNone;
      return objection_to(trial, faults, run, arguments, term);
    };
    return trial;
  }

  Verdict check_trial(const Trial& trial) {
    const Case& test_case = trial.test_case;
    if (backend_.overflows() > 0) return eager_overflow();
    // A device's constant result is for the CPU's to contradict.
    if (test_case.is_base() && !is_held_to_the_cpu() && is_degenerate(trial)) {
      throw Rejection(
          "eager's result is constant or all NaN, so a wrong kernel could pass; give the op "
          "better inputs, or say `constant_output: true` if that is its nature");
    }
    if (const auto failure = unreadable_batch(trial)) return *failure;
    const Term* idle = term_without_effect(trial);
    std::vector<const Divergence*> listed;
    for (const Divergence& fault : known_) {
      if (fault.covers(test_case)) listed.push_back(&fault);
    }
    Verdict verdict = judge_and_confirm(trial, listed, [&] { return runs_on_the_cpu(test_case); });
    if (verdict.state == Verdict::kFailed && verdict.divergence.empty() && !spec_.is_op() &&
        !is_poisoned() && runtime_under_test().graph_tools()) {
      verdict.divergence = graph_tools().known_op_fault(trial, settings_, verdict);
    }
    // A failure stands, so that any mix of terms that the fuzzer reports can be run again.
    if (idle && settings_.requires_effect && verdict.state == Verdict::kPassed) {
      throw Rejection(c10::str("'", idle->text(), "' has no effect on ", spec_.name));
    }
    return verdict;
  }

  bool is_held_to_the_cpu() const { return !backend_.device().is_cpu() && spec_.only_on.empty(); }

  std::optional<Verdict> refusal_unlike_the_cpus(const Case& test_case) {
    if (!test_case.is_invalid() || !is_held_to_the_cpu()) return {};
    require_fit(test_case, program());
    const Run here = first_broken_run(program(), test_case, settings_);
    const Run on_cpu = first_broken_run(program(), test_case, on_the_cpu(settings_));
    const MaybeFinding finding = compare_refusals(here.reference, on_cpu.reference);
    if (!finding) return {};
    return Verdict{Verdict::kFailed, finding->message, finding->kind,
                   describe_arguments(program().schema, here.inputs)};
  }

  // Empty if the CPU is the device under test, or cannot run the case.
  std::optional<Trial> trial_on_the_cpu(const Case& test_case,
                                        Garbage garbage = Garbage::kForReference) {
    if (!is_held_to_the_cpu()) return {};
    backend_.set_garbage(garbage);
    try {
      return trial_of(test_case, on_the_cpu(settings_));
    } catch (const Rejection&) {
      return {};
    }
  }

  std::vector<Run> runs_on_the_cpu(const Case& test_case) {
    const auto trial = test_case.is_ragged() ? std::nullopt : trial_on_the_cpu(test_case);
    return trial ? trial->runs : std::vector<Run>();
  }

  const c10::InferenceMode as_in_the_runtime_;
  const Spec& spec_;
  const Settings& settings_;
  const Backend& backend_;
  const std::vector<Divergence> known_;
  std::optional<Program> program_;
  std::optional<Recording> recording_;
  decltype(TrialOptions::avoids) avoids_;
};

}  // namespace

const GraphTools& graph_tools() {
  if (const GraphTools* tools = runtime_under_test().graph_tools()) return *tools;
  throw std::invalid_argument(described_runtime().title + " takes no drawn program and no model");
}

Spec probe_spec() {
  Spec spec;
  spec.signature = "view(Tensor(a) self, SymInt[] size) -> Tensor(a)";
  Op(spec).arg("self", tables::randn(tables::shape));
  Op(spec).arg("size", tables::list(-1));
  return spec;
}

void initialize_engine(const Settings& settings) {
  static IgnoreWarnings ignore_warnings;
  c10::WarningUtils::set_warning_handler(&ignore_warnings);
  at::set_num_threads(1);  // a thread pool would not survive fork()
  try {
    backend_for(settings.device).load();
  } catch (const c10::Error& error) {
    throw std::invalid_argument("cannot use " + settings.device + ": " + message_of(error));
  }

  // Registries fill lazily. One run here saves every forked worker from filling them again.
  TorchEngine(probe_spec(), on_the_cpu(settings)).check(kBaseCase);
}

std::unique_ptr<Engine> make_engine(const Spec& spec, const Settings& settings,
                                    volatile Progress& progress) {
  install_guarded_allocator(settings.max_bytes, settings.pads_tensors);
  report_progress_to(progress);
  // The first call after a fork rebuilds a pool, and a program's threads would race to make it.
  if (!spec.is_op()) at::set_num_threads(1);
  if (spec.drawing.nodes > 0) return graph_tools().make_drawing_engine(spec, settings);
  if (!spec.is_op() && !settings.model.empty())
    return graph_tools().make_model_engine(spec, settings);
  return std::make_unique<TorchEngine>(spec, settings);
}

}  // namespace srgen
