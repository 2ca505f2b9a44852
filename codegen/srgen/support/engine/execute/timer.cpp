#include "engine/execute/timer.h"

#include <chrono>

#include "engine/execute/runtime.h"
#include "engine/values/copy.h"

namespace srgen {
namespace {

constexpr int kWarmingCalls = 2;  // the planner has its final buffers from the second run
constexpr int64_t kMostCallsInPlace = 32;

// The values that slow a processor down or take a shortcut through a kernel.
int64_t abnormal_values(const Values& values) {
  int64_t count = 0;
  for (const Tensor& tensor : tensors_in(values)) {
    if (!is_plain(tensor) || tensor.is_meta()) continue;
    if (!tensor.is_floating_point() && !tensor.is_complex()) continue;
    const double smallest = tensor.scalar_type() == at::kHalf ? 0x1p-14 : 0x1p-126;
    const Tensor size = tensor.cpu().abs();
    const Tensor is_normal = size.ge(smallest).logical_and(size.lt(INFINITY));
    count += tensor.numel() - is_normal.sum().item<int64_t>();
  }
  return count;
}

bool same_shapes(const Values& left, const Values& right) {
  const std::vector<Tensor> one = tensors_in(left), other = tensors_in(right);
  return std::equal(
      one.begin(), one.end(), other.begin(), other.end(),
      [](const Tensor& a, const Tensor& b) { return !a.is_nested() && a.sizes() == b.sizes(); });
}

std::vector<Run> largest_run(std::vector<Run> runs) {
  std::erase_if(runs, [](const Run& run) { return run.reference.raised; });
  TORCH_CHECK(!runs.empty(), "every run of this case raises");
  return {*std::max_element(runs.begin(), runs.end(), [](const Run& one, const Run& other) {
    return largest_tensor(one) < largest_tensor(other);
  })};
}

class TorchTimer final : public Timer {
 public:
  TorchTimer(const Spec& spec, const Settings& settings, const Case& test_case)
      : backend_(backend_for(settings.device)),
        program_(program_of(spec)),
        trial_(dense_trial(program_, test_case, settings)) {
    runs_ = largest_run(runs_);
    elements_ = largest_tensor(runs_.front());
    for (const std::string& name : timed_executors(spec))
      executors_[name] = runtime_under_test().executor_to_time(name, trial_);
    calls_per_reset_ = calls_before_drift();
    runs_.front().reference = {};  // a large case's memory is better spent on the next one
    runs_.front().functional_results.reset();
    reset_arguments();
    for (const std::string& name : timed_executors(spec)) seconds_for(name, kWarmingCalls);
  }

  int64_t elements() const override { return elements_; }

  double seconds_for(const std::string& name, int64_t calls) override {
    const c10::InferenceMode as_in_the_runtime;
    Executor& executor = *executors_.at(name);
    std::chrono::duration<double> total{};
    while (calls > 0) {
      const int64_t batch = calls_per_reset_ ? std::min(calls, *calls_per_reset_) : calls;
      if (calls_per_reset_) reset_arguments();
      backend_.synchronize();
      const auto start = std::chrono::steady_clock::now();
      for (int64_t i = 0; i < batch; ++i) executor.invoke();
      backend_.synchronize();
      total += std::chrono::steady_clock::now() - start;
      calls -= batch;
    }
    return total.count();
  }

 private:
  void reset_arguments() {
    arguments_ = replicate(runs_.front().inputs);
    for (const auto& entry : executors_) entry.second->bind(arguments_);
  }

  bool writes_an_input() const {
    const Run& run = runs_.front();
    for (size_t i = 0; i < run.inputs.size(); ++i) {
      const c10::Argument& argument = program_.arguments()[i];
      if (program_.op ? is_written(argument) && !argument.is_out()
                      : !is_untouched(run.reference.arguments[i], run.inputs[i])) {
        return true;
      }
    }
    return false;
  }

  // How often an op that feeds on its own result may run before its input changes in kind.
  std::optional<int64_t> calls_before_drift() {
    if (!writes_an_input()) return std::nullopt;
    const Values& fresh = runs_.front().inputs;
    const int64_t abnormal_at_first = abnormal_values(fresh);
    // The reset is untimed and matters little to a large case, so that one is not probed.
    const int64_t most = elements_ > 4096 ? 1 : kMostCallsInPlace;
    reset_arguments();
    int64_t calls = 1;
    for (; calls < most; ++calls) {
      executors_.at(timed_executors(program_.spec).back())->invoke();
      if (!same_shapes(arguments_, fresh) || abnormal_values(arguments_) > abnormal_at_first) break;
    }
    return calls;
  }

  const Backend& backend_;
  const Program program_;
  Trial trial_;
  std::vector<Run>& runs_ = trial_.runs;
  int64_t elements_ = 0;
  std::map<std::string, std::unique_ptr<Executor>> executors_;
  std::optional<int64_t> calls_per_reset_;
  Values arguments_;
};

}  // namespace

std::vector<std::string> timed_executors(const Spec& spec) {
  return runtime_under_test().timed_executors(spec);
}

void prepare_for_timing(const Settings& settings, int threads) {
  at::set_num_threads(threads);
  backend_for(settings.device).open();
}

std::unique_ptr<Timer> make_timer(const Spec& spec, const Settings& settings,
                                  const std::string& case_id) {
  const c10::InferenceMode as_in_the_runtime;
  return std::make_unique<TorchTimer>(spec, settings, Case(case_id));
}

}  // namespace srgen
