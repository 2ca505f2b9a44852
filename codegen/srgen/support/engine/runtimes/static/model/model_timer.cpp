#include "engine/runtimes/static/model/model_timer.h"

#include <chrono>

#include "engine/runtimes/static/kernels.h"
#include "engine/runtimes/static/model/saved_model.h"
#include "engine/values/copy.h"

namespace srgen {
namespace {

constexpr char kRuntime[] = "static_runtime";
constexpr int kCallsToWarmAModel = 3;  // the interpreter profiles one call, then optimises
constexpr double kSecondsToRankOps = 0.1;

// Each executor calls a module's `forward`, as a server would.
class ModelTimer final : public Timer {
 public:
  ModelTimer(const SavedModel& model, const Case& test_case)
      : model_(model),
        arguments_(model.first_arguments(test_case)),
        module_(model.graph()->copy()),
        runtime_(module_),
        has_state_(model.graph()->inputs().size() > arguments_.size()) {
    Run run{inputs_for(kRuntime)};
    run.reference = interpreter_executor(model.graph())->observe(run, backend_for(at::kCPU));
    elements_ = largest_tensor(run);
    writes_inputs_ =
        has_state_ || !std::ranges::equal(run.reference.arguments, run.inputs, is_untouched);
    for (const char* name : {kRuntime, "interpreter", "frozen_interpreter"})
      seconds_for(name, kCallsToWarmAModel);
  }

  int64_t elements() const override { return elements_; }

  double seconds_for(const std::string& executor, int64_t calls) override {
    const c10::InferenceMode as_in_the_runtime;
    jit::Function* forward =
        executor == kRuntime ? nullptr : &module_for(executor).get_method("forward").function();
    std::chrono::duration<double> total{};
    for (const int64_t batch = writes_inputs_ ? 1 : calls; calls > 0; calls -= batch) {
      const Values inputs = writes_inputs_ ? replicate(inputs_for(executor)) : inputs_for(executor);
      const auto start = std::chrono::steady_clock::now();
      for (int64_t i = 0; i < batch; ++i) forward ? (*forward)(inputs) : runtime_(inputs);
      total += std::chrono::steady_clock::now() - start;
    }
    return total.count();
  }

  std::map<std::string, double> shares_of_ops() override {
    if (!shares_.empty()) return shares_;
    const c10::InferenceMode as_in_the_runtime;
    const double seconds = std::max(seconds_for(kRuntime, 1), 1e-6);
    const int calls = writes_inputs_ ? 1 : static_cast<int>(kSecondsToRankOps / seconds) + 1;
    const Values inputs = replicate(inputs_for(kRuntime));
    const auto metrics = runtime_.benchmark_individual_ops({inputs}, {}, 1, calls);
    for (const auto& [op, percent] : metrics.percent_per_node_type)
      shares_[op] = std::isfinite(percent) ? percent / 100 : 0;
    return shares_;
  }

 private:
  const jit::Module& module_for(const std::string& executor) const {
    return executor == "interpreter" ? model_.loaded() : model_.frozen();
  }

  Values inputs_for(const std::string& executor) const {
    Values inputs = arguments_;
    if (has_state_ || executor != kRuntime)
      inputs.insert(inputs.begin(), module_for(executor)._ivalue());
    return inputs;
  }

  const SavedModel& model_;
  const Values arguments_;
  jit::StaticModule module_;
  jit::StaticRuntime runtime_;
  const bool has_state_;
  bool writes_inputs_ = false;
  int64_t elements_ = 0;
  std::map<std::string, double> shares_;
};

}  // namespace

std::unique_ptr<Timer> make_model_timer(const Settings& settings, const std::string& case_id) {
  const c10::InferenceMode as_in_the_runtime;
  static const SavedModel& model = *new SavedModel(settings);  // it outlives every timer
  return std::make_unique<ModelTimer>(model, Case(case_id));
}

}  // namespace srgen
