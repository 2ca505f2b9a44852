#include "engine/engine.h"

#include <torch/csrc/api/include/torch/version.h>

#include "engine/device.h"
#include "engine/guarded_allocator.h"
#include "engine/ragged_cases.h"
#include "engine/runtime_check.h"
#include "engine/saved_case.h"
#include "engine/values.h"
#include "engine/variations.h"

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
  TorchEngine(const OpSpec& spec, const Settings& settings, volatile Phase& phase)
      : spec_(spec), settings_(settings), device_(settings.device), phase_(phase) {}

  std::vector<std::string> variations() override {
    select_device(device_);
    if (settings_.layout != kStrided) return list_ragged_cases(subject(), settings_.layout);
    return list_variations(subject(), settings_);
  }

  Outcome check(const std::string& case_id) override {
    return attempt([&] { return check_case(Case(case_id)); });
  }

  Outcome save(const std::string& case_id, const std::string& path) override {
    return attempt([&] {
      const Case test_case(case_id);
      const std::vector<Run> runs = Reference(subject(), test_case, on_the_cpu(settings_)).runs();
      save_case(OpGraph(subject(), test_case, runs), runs, path);
      return Outcome{};
    });
  }

 private:
  Outcome attempt(const std::function<Outcome()>& work) {
    phase_ = Phase::kReference;
    set_garbage(Garbage::kForReference);
    Outcome outcome;
    try {
      select_device(device_);
      outcome = work();
    } catch (const Untestable& why) {
      outcome = {Verdict::kUntestable, why.what()};
    } catch (const std::exception& error) {
      outcome = {Verdict::kRejected, message_of(error)};
    }
    outcome.poisoned = overflows() > 0 || !is_healthy(device_);
    return outcome;
  }

  const Subject& subject() {
    if (!subject_) subject_.emplace(spec_);
    return *subject_;
  }

  Outcome check_case(const Case& test_case) {
    if (!spec_.only_on.empty() && spec_.only_on != settings_.device_type()) {
      throw Untestable("it runs only with --device " + spec_.only_on);
    }
    use_threads_for(test_case);
    for (const Term& term : test_case.terms()) {
      const std::string name = term.target.substr(0, term.target.find('.'));
      TORCH_CHECK(name.empty() || spec_.values.count(name), "the op has no argument ", name);
    }
    const Reference reference(subject(), test_case, settings_);
    const std::vector<Run> runs = eager_runs(reference, test_case);
    TORCH_CHECK(overflows() == 0, "eager writes outside a tensor's memory");
    TORCH_CHECK(!test_case.is_base() || !reference.is_degenerate(runs),
                "eager's result is constant or all NaN, so a wrong kernel could pass; give the op "
                "better inputs, or say `constant_output: true` if that is its nature");

    Outcome outcome = check_runtime(reference, test_case, runs);
    if (outcome.verdict != Verdict::kPassed) return outcome;
    const std::vector<Run> cpu_runs = runs_on_the_cpu(test_case);
    for (size_t i = 0; i < runs.size(); ++i) {
      Finding finding = reference.check_out_form(runs[i]);
      if (!finding) finding = reference.check_components(runs[i]);
      if (!finding && !cpu_runs.empty())
        finding = reference.check_against_cpu(runs[i], cpu_runs[i]);
      if (finding) return failed(reference, runs[i], *finding, outcome.kernel);
    }
    return outcome;
  }

  std::vector<Run> eager_runs(const Reference& reference, const Case& test_case) {
    try {
      return reference.runs();
    } catch (const std::exception& error) {
      // The row is not to blame for a base case that the CPU accepts.
      if (!test_case.is_base() || runs_on_the_cpu(test_case).empty()) throw;
      throw Untestable(c10::str("eager rejects it on ", device_, ": ", message_of(error)));
    }
  }

  // Empty if the CPU is the device under test, or cannot run the case.
  std::vector<Run> runs_on_the_cpu(const Case& test_case) {
    if (device_.is_cpu() || !spec_.only_on.empty() || test_case.is_ragged()) return {};
    try {
      return Reference(subject(), test_case, on_the_cpu(settings_)).runs();
    } catch (const std::exception&) {
      return {};
    }
  }

  Outcome check_runtime(const Reference& reference, const Case& test_case,
                        const std::vector<Run>& runs) {
    std::optional<OpGraph> graph;
    try {
      graph.emplace(subject(), test_case, runs);
    } catch (const Untestable& why) {
      if (!subject().has_functional_form() || !test_case.get("graph").empty()) throw;
      return {Verdict::kPassed, c10::str("only eager's out= form is checked; ", why.what())};
    }
    std::string kernel;
    for (const Mode mode : modes(test_case)) {
      phase_ = Phase::kRuntime;
      set_garbage(Garbage::kForRuntime);
      RuntimeCheck runtime(subject(), reference, *graph, mode, modules_);
      const Finding finding = runtime.run_all(runs);
      if (kernel.empty()) kernel = runtime.kernel();
      if (finding) return failed(reference, runs[runtime.run_index()], *finding, kernel);
      // The modes differ only in the runtime's own kernels; the base case holds them to that.
      if (kernel == "fallback" && !test_case.is_base()) break;
    }
    phase_ = Phase::kReference;
    return {.kernel = kernel};
  }

  // The first mode names the kernel. Out variants exist only for dense tensors on the CPU.
  std::vector<Mode> modes(const Case& test_case) const {
    if (!device_.is_cpu() || test_case.is_ragged()) return {Mode::kOutVariantsOff};
    return {Mode::kOutVariantsOn, Mode::kManagedOutputs, Mode::kOutVariantsOff};
  }

  Outcome failed(const Reference& reference, const Run& run, const Difference& difference,
                 const std::string& kernel) {
    Outcome outcome{Verdict::kFailed, difference.message, difference.kind, "", kernel};
    if (!is_healthy(device_)) return outcome;  // nothing more can be asked of this process
    for (size_t i = 0; i < run.inputs.size(); ++i) {
      outcome.inputs += subject().arguments()[i].name() + ": " + describe(run.inputs[i]) + "\n";
    }
    const int overflows_before = overflows();
    phase_ = Phase::kReference;
    TORCH_CHECK(reference.is_repeatable(run) && overflows() == overflows_before,
                "eager disagrees with itself, as when it reads unset memory: ", difference.message);
    return outcome;
  }

  const c10::InferenceMode as_in_the_runtime_;
  const OpSpec& spec_;
  const Settings& settings_;
  const c10::Device device_;
  volatile Phase& phase_;
  std::optional<Subject> subject_;
  ModuleCache modules_;
};

}  // namespace

OpSpec probe_spec() {
  OpSpec spec;
  spec.signature = "view(Tensor(a) self, SymInt[] size) -> Tensor(a)";
  Op(spec).arg("self", tables::randn(tables::shape));
  Op(spec).arg("size", tables::list(-1));
  return spec;
}

void initialize_engine(const Settings& settings) {
  static IgnoreWarnings ignore_warnings;
  c10::WarningUtils::set_warning_handler(&ignore_warnings);
  at::set_num_threads(1);  // a thread pool would not survive fork()

  // Registries fill lazily. One run here saves every forked worker from filling them again.
  Phase phase{};
  TorchEngine(probe_spec(), on_the_cpu(settings), phase).check(kBaseCase);
}

std::unique_ptr<Engine> make_engine(const OpSpec& spec, const Settings& settings,
                                    volatile Phase& phase) {
  install_guarded_allocator(settings.max_bytes);
  return std::make_unique<TorchEngine>(spec, settings, phase);
}

int torch_version() { return TORCH_VERSION_MAJOR * 1000 + TORCH_VERSION_MINOR; }

}  // namespace srgen
