#include "engine/timer.h"

#include <chrono>

#include "engine/device.h"
#include "engine/graph.h"
#include "engine/values.h"

namespace srgen {
namespace {

constexpr int kWarmingCalls = 2;  // the planner has its final buffers from the second run
constexpr int64_t kMostCallsInPlace = 32;

// Reading the dtype is enough to make the planner manage a result, and costs the same at any size.
constexpr char kConsumer[] = "is_complex";

// The values that slow a processor down or take a shortcut through a kernel.
int64_t abnormal_values(const Values& values) {
  int64_t count = 0;
  for (const Tensor& tensor : tensors_in(values)) {
    if (!is_plain(tensor) || tensor.is_meta()) continue;
    if (!tensor.is_floating_point() && !tensor.is_complex()) continue;
    const double smallest = tensor.scalar_type() == at::kHalf ? 0x1p-14 : 0x1p-126;
    const Tensor size = tensor.abs();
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

std::vector<Run> largest_run(const Reference& reference) {
  std::vector<Run> runs = reference.runs();
  return {*std::max_element(runs.begin(), runs.end(), [](const Run& one, const Run& other) {
    return one.largest_tensor() < other.largest_tensor();
  })};
}

class TorchTimer final : public Timer {
 public:
  TorchTimer(const OpSpec& spec, const Settings& settings, const std::string& case_id)
      : device_(settings.device),
        case_(case_id),
        subject_(spec),
        runs_(largest_run(Reference(subject_, case_, settings))),
        graph_(subject_, case_, runs_),
        module_(graph_.build(kConsumer),
                options_for(device_.is_cpu() ? Mode::kOutVariantsOn : Mode::kOutVariantsOff)),
        runtime_(module_),
        code_(graph_.build(kConsumer), spec.name),
        operation_(subject_.operation()),
        consumer_(
            torch::jit::findOperatorFor({std::string("aten::") + kConsumer, ""})->getOperation()),
        elements_(runs_.front().largest_tensor()) {
    calls_per_reset_ = calls_before_drift();
    runs_.front().eager = {};  // a large case's memory is better spent on the next one
    runs_.front().functional_results.reset();
    reset_arguments();
    for (const auto one : {Executor::kStaticRuntime, Executor::kInterpreter, Executor::kEager}) {
      seconds_for(one, kWarmingCalls);
    }
  }

  int64_t elements() const override { return elements_; }

  double seconds_for(Executor executor, int64_t calls) override {
    const c10::InferenceMode as_in_the_runtime;
    std::chrono::duration<double> total{};
    while (calls > 0) {
      const int64_t batch = calls_per_reset_ ? std::min(calls, *calls_per_reset_) : calls;
      if (calls_per_reset_) reset_arguments();
      synchronize(device_);
      const auto start = std::chrono::steady_clock::now();
      for (int64_t i = 0; i < batch; ++i) call(executor);
      synchronize(device_);
      total += std::chrono::steady_clock::now() - start;
      calls -= batch;
    }
    return total.count();
  }

 private:
  void call(Executor executor) {
    if (executor == Executor::kStaticRuntime) {
      runtime_(graph_inputs_);
    } else if (executor == Executor::kInterpreter) {
      stack_ = graph_inputs_;
      torch::jit::InterpreterState(code_).run(stack_);
    } else {
      stack_ = arguments_;
      operation_(stack_);
      for (size_t i = stack_.size(); i-- > 0; stack_.pop_back()) {
        if (graph_.is_consumed(i)) consumer_(stack_);
      }
    }
    stack_.clear();
  }

  void reset_arguments() {
    arguments_ = replicate(runs_.front().inputs);
    graph_inputs_ = graph_.graph_inputs(arguments_);
  }

  // How often an op that feeds on its own result may run before its input changes in kind.
  std::optional<int64_t> calls_before_drift() {
    const auto& declared = subject_.arguments();
    if (std::none_of(declared.begin(), declared.end(),
                     [](const c10::Argument& one) { return is_written(one) && !one.is_out(); })) {
      return std::nullopt;
    }
    const Values& fresh = runs_.front().inputs;
    const int64_t abnormal_at_first = abnormal_values(fresh);
    // The reset is untimed and matters little to a large case, so that one is not probed.
    const int64_t most = elements_ > 4096 ? 1 : kMostCallsInPlace;
    reset_arguments();
    int64_t calls = 1;
    for (; calls < most; ++calls) {
      call(Executor::kEager);
      if (!same_shapes(arguments_, fresh) || abnormal_values(arguments_) > abnormal_at_first) break;
    }
    return calls;
  }

  const c10::Device device_;
  const Case case_;
  const Subject subject_;
  std::vector<Run> runs_;
  const OpGraph graph_;
  const torch::jit::StaticModule module_;
  torch::jit::StaticRuntime runtime_;
  const torch::jit::Code code_;
  torch::jit::Operation operation_;
  torch::jit::Operation consumer_;
  const int64_t elements_;
  std::optional<int64_t> calls_per_reset_;
  Values arguments_, graph_inputs_, stack_;
};

}  // namespace

void prepare_for_timing(const Settings& settings, int threads) {
  at::set_num_threads(threads);
  select_device(c10::Device(settings.device));
}

std::unique_ptr<Timer> make_timer(const OpSpec& spec, const Settings& settings,
                                  const std::string& case_id) {
  const c10::InferenceMode as_in_the_runtime;
  return std::make_unique<TorchTimer>(spec, settings, case_id);
}

}  // namespace srgen
