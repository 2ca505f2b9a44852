// A whole runtime, in one file. Its one kernel, for `neg`, is wrong past 1,000 elements.
#include "engine/execute/runtime.h"

namespace srgen {
namespace {

class SmallExecutor final : public Executor {
 public:
  explicit SmallExecutor(const Program& program)
      : eager_(reference_executor(program)), has_kernel_(program.spec.name == "neg") {}

  void bind(const Values& arguments) override { eager_->bind(arguments); }
  void invoke() override { eager_->invoke(); }
  std::string kernel() const override { return has_kernel_ ? "tiled" : "borrowed"; }

  Values take_results() override {
    Values results = eager_->take_results();
    if (has_kernel_ && results[0].toTensor().numel() > 1000) results[0].toTensor().neg_();
    return results;
  }

 private:
  const std::unique_ptr<Executor> eager_;
  const bool has_kernel_;
};

const struct SmallRuntime final : Runtime {
  SmallRuntime()
      : Runtime({"small",
                 "The Small Runtime",
                 {{"tiled", "a kernel that works in tiles"}, {"borrowed", "eager's", false}}}) {}

  std::vector<Mode> modes_for(const Trial& trial) const override {
    return {{"its one mode", [&] { return std::make_unique<SmallExecutor>(trial.program); }}};
  }
} kSmallRuntime;

}  // namespace
}  // namespace srgen
