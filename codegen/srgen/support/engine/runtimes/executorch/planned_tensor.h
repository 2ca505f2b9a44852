// A tensor as ExecuTorch has it: dense, in one of two dim orders, and in memory of a fixed size.
#pragma once

#include "engine/runtimes/executorch/block.h"
#include "engine/runtimes/executorch/sdk/call.h"

namespace srgen::et {

// What export would record of a tensor.
struct TensorType {
  // Throws Declined if ExecuTorch has no such tensor.
  explicit TensorType(const Tensor& tensor);

  at::ScalarType dtype;
  at::MemoryFormat format;
  Sizes sizes;

  int64_t numel() const { return c10::multiply_integers(sizes); }
  bool differs_only_in_sizes(const TensorType& other) const;
};

class PlannedTensor {
 public:
  // A buffer, full of garbage.
  explicit PlannedTensor(const TensorType& type, Fence fence = Fence::kAfter);
  // An input, with a copy of these values.
  PlannedTensor(const Tensor& values, Fence fence);

  DenseTensor* dense() { return &dense_; }
  const Block& block() const { return block_; }
  // Of an input.
  bool was_changed() const;
  // A copy of what it holds now.
  Tensor content() const;

 private:
  const TensorType type_;
  const Block block_;
  DenseTensor dense_;
  Tensor original_;
};

}  // namespace srgen::et
