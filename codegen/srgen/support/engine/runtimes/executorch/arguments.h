// The arguments of one call, from IValues to what a kernel takes and back.
#pragma once

#include "engine/runtimes/executorch/memory_plan.h"

namespace srgen::et {

class Arguments {
 public:
  // Throws Declined for a value that ExecuTorch has no type for.
  Arguments(const Program& program, const Values& values, MemoryPlan::Buffers& buffers,
            Fence fence);

  // With the slot for the result.
  const std::vector<Value>& stack() const { return stack_; }
  // The name of one around whose memory something was written, or "".
  std::string with_a_stray_write() const;
  // Makes the IValues hold what the kernel left.
  void write_back() const;
  // The arguments that the op returns, if it returns no number.
  Values returned() const;

 private:
  struct Pair {
    const c10::Argument* argument;
    Tensor original;
    PlannedTensor* planned;
  };

  Value convert(const c10::Argument& argument, const IValue& value);
  DenseTensor* plan(const c10::Argument& argument, const IValue& value);
  std::vector<size_t> returned_positions() const;
  Value result_slot() const;

  const Program& program_;
  const Values values_;
  MemoryPlan::Buffers& buffers_;
  const Fence fence_;
  size_t buffers_taken_ = 0;
  std::deque<PlannedTensor> inputs_;
  std::vector<Pair> pairs_;
  std::vector<Value> stack_;
};

}  // namespace srgen::et
