#include "engine/engine.h"

#include <torch/csrc/api/include/torch/version.h>

#include "engine/guarded_allocator.h"
#include "engine/runtime_check.h"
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

Outcome rejected(std::string why) { return {Verdict::kRejected, "", std::move(why), "", ""}; }

class TorchEngine final : public Engine {
 public:
  TorchEngine(const OpSpec& spec, const Settings& settings, volatile Phase& phase)
      : spec_(spec), settings_(settings), phase_(phase) {}

  std::vector<std::string> variations() override { return list_variations(subject(), settings_); }

  Outcome check(const std::string& case_id) override {
    phase_ = Phase::kReference;
    set_garbage(Garbage::kForReference);
    take_overflow();
    try {
      return check_case(Case(case_id));
    } catch (const Untestable& why) {
      return {Verdict::kUntestable, "", why.what(), "", ""};
    } catch (const std::exception& error) {
      return rejected(message_of(error));
    }
  }

 private:
  const Subject& subject() {
    if (!subject_) subject_.emplace(spec_);
    return *subject_;
  }

  Outcome check_case(const Case& test_case) {
    use_threads_for(test_case);
    for (const Term& term : test_case.terms()) {
      const std::string name = term.target.substr(0, term.target.find('.'));
      TORCH_CHECK(name.empty() || spec_.values.count(name), "the op has no argument ", name);
    }
    const Reference reference(subject(), test_case, settings_);
    const std::vector<Run> runs = reference.runs();
    if (take_overflow()) return rejected("eager writes outside a tensor's memory");
    if (test_case.is_base() && reference.is_degenerate(runs)) {
      return rejected(
          "eager's result is constant or all NaN, so a wrong kernel could pass; give the op better "
          "inputs, or say `constant_output: true` if that is its nature");
    }
    const OpGraph graph(subject(), test_case, runs);

    std::string kernel;
    for (const Mode mode : modes()) {
      phase_ = Phase::kRuntime;
      set_garbage(Garbage::kForRuntime);
      RuntimeCheck runtime(subject(), reference, graph, mode);
      const Finding finding = runtime.run_all(runs);
      if (kernel.empty()) kernel = runtime.kernel();
      if (finding) return failed(reference, runs[runtime.run_index()], *finding, kernel);
      // The modes differ only in the runtime's own kernels; the base case holds them to that.
      if (kernel == "fallback" && !test_case.is_base()) break;
    }
    for (const Run& run : runs) {
      if (const Finding finding = reference.check_out_form(run)) {
        return failed(reference, run, *finding, kernel);
      }
    }
    return {Verdict::kPassed, "", "", "", kernel};
  }

  // The first mode names the kernel. Out variants exist only for the CPU.
  std::vector<Mode> modes() const {
    if (settings_.device != "cpu") return {Mode::kOutVariantsOff};
    return {Mode::kOutVariantsOn, Mode::kManagedOutputs, Mode::kOutVariantsOff};
  }

  Outcome failed(const Reference& reference, const Run& run, const Difference& difference,
                 const std::string& kernel) {
    phase_ = Phase::kReference;
    if (!reference.is_repeatable(run) || take_overflow()) {
      return rejected("eager disagrees with itself, as when it reads unset memory: " +
                      difference.message);
    }
    std::string inputs;
    for (size_t i = 0; i < run.inputs.size(); ++i) {
      inputs += subject().arguments()[i].name() + ": " + describe(run.inputs[i]) + "\n";
    }
    return {Verdict::kFailed, difference.kind, difference.message, inputs, kernel};
  }

  const c10::InferenceMode as_in_the_runtime_;
  const OpSpec& spec_;
  const Settings& settings_;
  volatile Phase& phase_;
  std::optional<Subject> subject_;
};

}  // namespace

void initialize_engine(const Settings& settings) {
  static IgnoreWarnings ignore_warnings;
  c10::WarningUtils::set_warning_handler(&ignore_warnings);
  install_guarded_allocator();
  at::set_num_threads(1);  // a thread pool would not survive fork()
  const c10::Device device(settings.device);
  TORCH_CHECK(device.is_cpu() || device.is_meta(), "srgen cannot test on ", device);

  // Registries fill lazily. One run here saves every forked worker from filling them again.
  OpSpec spec;
  spec.signature = "neg(Tensor self) -> Tensor";
  Op(spec).arg("self", tables::randn(tables::shape));
  Phase phase{};
  TorchEngine(spec, settings, phase).check(kBaseCase);
}

std::unique_ptr<Engine> make_engine(const OpSpec& spec, const Settings& settings,
                                    volatile Phase& phase) {
  return std::make_unique<TorchEngine>(spec, settings, phase);
}

int torch_version() { return TORCH_VERSION_MAJOR * 1000 + TORCH_VERSION_MINOR; }

}  // namespace srgen
