#include "engine/runtimes/executorch/executor.h"

#include "engine/runtimes/executorch/arguments.h"
#include "engine/runtimes/executorch/sdk/platform.h"

namespace srgen::et {
namespace {

constexpr size_t kMostScratch = size_t{256} << 20;
constexpr size_t kRunFencedBefore = 2;  // of the usual four, it repeats the first one's sizes

// Each request has a block of its own. A timed call gets those of the call before it.
class Scratch {
 public:
  void* allocate(size_t bytes, size_t alignment) {
    if (bytes > kMostScratch) return nullptr;
    if (taken_ == blocks_.size()) blocks_.emplace_back();
    std::optional<Block>& block = blocks_[taken_++];
    if (!block || block->bytes().size() != bytes) block.emplace(bytes, Fence::kAfter, alignment);
    return block->bytes().data();
  }

  void rewind() { taken_ = 0; }
  void release() { blocks_.clear(); }

  bool has_stray_write() const {
    return std::ranges::any_of(blocks_, [](const auto& block) { return block->has_stray_write(); });
  }

 private:
  std::deque<std::optional<Block>> blocks_;
  size_t taken_ = 0;
};

// The buffer has the right rank and enough room, so a kernel that cannot resize it wants a wrong
// shape.
bool says_that_resizing_failed(const std::string& log) {
  return log.find("Attempted to change the tensor rank") != log.npos ||
         log.find("Attempted to resize a bounded tensor") != log.npos;
}

IValue as_ivalue(const Value& number) {
  if (const auto* value = std::get_if<bool>(&number)) return *value;
  if (const auto* value = std::get_if<int64_t>(&number)) return *value;
  if (const auto* value = std::get_if<double>(&number)) return *value;
  return {};
}

class KernelExecutor final : public Executor {
 public:
  KernelExecutor(const Trial& trial, std::string kernel, std::string kind)
      : trial_(trial), kernel_(std::move(kernel)), kind_(std::move(kind)), plan_(trial) {}

  bool copies(size_t) const override { return true; }
  bool is_independent() const override { return true; }
  std::string kernel() const override { return kind_; }

  void turn_to(const Run& run) override { run_ = &run - trial_.runs.data(); }

  // Other tensors use a buffer's memory between its calls, and it keeps the last one's sizes.
  void bind(const Values& arguments) override {
    values_ = arguments;
    call_.reset();
    scratch_.release();
    for (const PlannedTensor& buffer : plan_.buffers_for(run_)) buffer.block().fill_with_garbage();
    arguments_.emplace(trial_.program, arguments, plan_.buffers_for(run_),
                       run_ == kRunFencedBefore ? Fence::kBefore : Fence::kAfter);
    call_.emplace(kernel_, arguments_->stack(), std::bind_front(&Scratch::allocate, &scratch_));
    use_threads(at::get_num_threads());
    // A pool's thread cannot be unwound, and a debugger should stop at a failure.
    catches_aborts_ = at::get_num_threads() == 1 && (host_has_margins() || is_broken());
  }

  void invoke() override {
    scratch_.rewind();
    ending_ = call_->invoke(catches_aborts_);
  }

  Values take_results() override {
    require_no_stray_write();
    if (ending_.how == Ending::kReturned) return results();
    // ExecuTorch refuses many an invalid input by aborting, with a message.
    if (is_broken()) throw std::runtime_error(ending_.log);
    if (ending_.how == Ending::kAborted) throw CaughtFault(Kind::crash, "aborts: " + ending_.log);
    const std::string reason = ending_.log;
    if (says_that_resizing_failed(reason))
      throw CaughtFault(Kind::shape, "wants another shape than eager's for its result: " + reason);
    if (takes_buffers_of_the_right_sizes())
      throw CaughtFault(Kind::error, "refuses a buffer that it should resize: " + reason);
    throw Declined(reason);
  }

 private:
  bool is_broken() const { return trial_.runs[run_].is_broken; }

  void require_no_stray_write() const {
    std::string place = arguments_->with_a_stray_write();
    if (place.empty() && scratch_.has_stray_write()) place = "its scratch memory";
    if (!place.empty()) throw CaughtFault(Kind::overflow, "writes outside " + place);
  }

  Values results() const {
    call_->read_sizes_back();
    arguments_->write_back();
    const Values returned = arguments_->returned();
    const bool returns_a_number = returned.empty() && !trial_.program.schema.returns().empty();
    return returns_a_number ? Values{as_ivalue(call_->returned_number())} : returned;
  }

  bool takes_buffers_of_the_right_sizes() {
    bool were_right = true;
    auto result = plan_.results_of(run_).begin();
    for (PlannedTensor& buffer : plan_.buffers_for(run_)) {
      were_right &= buffer.dense()->sizes == result->sizes;
      buffer.dense()->sizes = (result++)->sizes;
    }
    if (were_right) return false;
    bind(Values(values_));
    invoke();
    return ending_.how == Ending::kReturned;
  }

  const Trial& trial_;
  const std::string kernel_, kind_;
  MemoryPlan plan_;
  size_t run_ = 0;
  Values values_;
  Scratch scratch_;
  std::optional<Arguments> arguments_;
  std::optional<Call> call_;
  bool catches_aborts_ = false;
  Ending ending_;
};

}  // namespace

std::unique_ptr<Executor> kernel_executor(const Trial& trial, std::string kernel,
                                          std::string kind) {
  return std::make_unique<KernelExecutor>(trial, std::move(kernel), std::move(kind));
}

}  // namespace srgen::et
