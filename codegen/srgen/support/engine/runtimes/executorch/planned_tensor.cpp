#include "engine/runtimes/executorch/planned_tensor.h"

#include "engine/values/walk.h"
#include "spec/errors.h"

namespace srgen::et {

constexpr int64_t kHighestRank = 16;

TensorType::TensorType(const Tensor& tensor) {
  if (!is_plain(tensor)) throw Declined("ExecuTorch has only dense tensors");
  if (tensor.dim() > kHighestRank)
    throw Declined(c10::str("ExecuTorch's tensors have at most ", kHighestRank, " dimensions"));
  dtype = tensor.scalar_type();
  format = tensor.suggest_memory_format(/*channels_last_strides_exact_match=*/true);
  sizes = tensor.sizes().vec();
  if (std::ranges::any_of(sizes, [](int64_t size) { return !std::in_range<int32_t>(size); }))
    throw Declined("ExecuTorch's sizes have 32 bits");
}

bool TensorType::differs_only_in_sizes(const TensorType& other) const {
  return dtype == other.dtype && format == other.format && sizes.size() == other.sizes.size();
}

PlannedTensor::PlannedTensor(const TensorType& type, Fence fence)
    : type_(type),
      block_(type.numel() * c10::elementSize(type.dtype), fence),
      dense_{static_cast<int>(type.dtype), type.format != at::MemoryFormat::Contiguous, type.sizes,
             type.sizes, block_.bytes().data()} {}

PlannedTensor::PlannedTensor(const Tensor& values, Fence fence)
    : PlannedTensor(TensorType(values), fence) {
  original_ = values.resolve_conj().resolve_neg().contiguous(type_.format);
  if (type_.numel() > 0) std::memcpy(dense_.data, original_.const_data_ptr(), original_.nbytes());
}

bool PlannedTensor::was_changed() const {
  return dense_.sizes != type_.sizes ||
         (type_.numel() > 0 &&
          std::memcmp(dense_.data, original_.const_data_ptr(), original_.nbytes()) != 0);
}

Tensor PlannedTensor::content() const {
  const Tensor copy = at::empty(dense_.sizes, type_.dtype, type_.format);
  if (copy.numel() > 0) std::memcpy(copy.mutable_data_ptr(), dense_.data, copy.nbytes());
  return copy;
}

}  // namespace srgen::et
