#include "engine/layouts.h"

#include "engine/values.h"
#include "spec/case.h"

namespace srgen {
namespace {

Tensor transposed(const Tensor& tensor) {
  std::vector<int64_t> reversed(tensor.dim());
  std::iota(reversed.rbegin(), reversed.rend(), 0);
  return tensor.permute(reversed).contiguous().permute(reversed);
}

// Every other element along `dim` of a larger tensor. The gaps keep the allocator's garbage.
Tensor stepped(const Tensor& tensor, int64_t dim, at::MemoryFormat format) {
  std::vector<int64_t> sizes = tensor.sizes().vec();
  sizes[dim] *= 2;
  return at::empty(sizes, tensor.options(), format).slice(dim, 0, sizes[dim], 2).copy_(tensor);
}

Tensor offset(const Tensor& tensor) {
  constexpr int64_t kOffset = 3;  // off every vector alignment
  return at::empty({tensor.numel() + kOffset}, tensor.options())
      .narrow(0, kOffset, tensor.numel())
      .view(tensor.sizes())
      .copy_(tensor);
}

}  // namespace

Tensor with_layout(const Tensor& tensor, const std::string& layout) {
  if (layout.empty() || layout == "expanded" || !is_plain(tensor)) return tensor;
  const int64_t rank = tensor.dim();
  if (layout == "transposed") return transposed(tensor);
  if (layout == "column_major") return rank >= 2 ? tensor.mT().contiguous().mT() : tensor;
  if (layout == "offset") return offset(tensor);
  if (layout == "stepped") {
    return rank > 0 ? stepped(tensor, rank - 1, at::MemoryFormat::Contiguous) : tensor;
  }
  if (layout == "channels_last" || layout == "channels_last_slice") {
    if (rank != 4 && rank != 5) return tensor;
    const auto format =
        rank == 4 ? at::MemoryFormat::ChannelsLast : at::MemoryFormat::ChannelsLast3d;
    return layout == "channels_last" ? tensor.contiguous(format) : stepped(tensor, 2, format);
  }
  if (layout == "conj") return tensor.is_complex() ? tensor.conj_physical().conj() : tensor;
  TORCH_CHECK(layout == "neg", "unknown layout=", layout);
  return tensor.is_floating_point() || tensor.is_complex() ? tensor.neg()._neg_view() : tensor;
}

Tensor with_strides(const Tensor& tensor, const std::string& order, const std::string& steps) {
  if (order.empty() && steps.empty()) return tensor;
  std::vector<int64_t> dims(tensor.dim()), step_of(tensor.dim(), 1), strides(tensor.dim());
  std::iota(dims.begin(), dims.end(), 0);
  const auto given_dims = order.empty() ? dims : split_numbers(order, ':');
  if (!steps.empty()) step_of = split_numbers(steps, ':');
  TORCH_CHECK(std::is_permutation(dims.begin(), dims.end(), given_dims.begin(), given_dims.end()) &&
                  step_of.size() == dims.size(),
              "order and step must each cover ", tensor.dim(), " dimensions");
  int64_t extent = 1;
  for (auto dim = given_dims.rbegin(); dim != given_dims.rend(); ++dim) {
    strides[*dim] = extent * step_of[*dim];
    extent = strides[*dim] * tensor.size(*dim);
  }
  return at::empty({extent}, tensor.options()).as_strided(tensor.sizes(), strides).copy_(tensor);
}

Tensor moved_to(const Tensor& tensor, c10::Device device) {
  if (tensor.device() == device || !is_plain(tensor)) return tensor.to(device);
  const auto length = static_cast<int64_t>(tensor.storage().nbytes() / tensor.itemsize());
  return tensor.as_strided({length}, {1}, 0)
      .to(device)
      .as_strided(tensor.sizes(), tensor.strides(), tensor.storage_offset());
}

Tensor expanded(const Tensor& tensor) {
  if (tensor.dim() == 0 || tensor.numel() == 0) return tensor;
  return tensor.narrow(0, 0, 1).clone().expand(tensor.sizes());
}

Tensor shrunk_to_broadcast(const Tensor& tensor, const std::string& how) {
  if (how == "scalar") return tensor.reshape({-1}).select(0, 0).clone();
  if (how == "lower_rank") return tensor.select(0, 0).clone();
  if (how == "over_ragged") return tensor;  // the batch's builder knows which dimension that is
  TORCH_CHECK(how == "size_one", "unknown broadcast=", how);
  return tensor.narrow(-1, 0, 1).clone(at::MemoryFormat::Contiguous);
}

}  // namespace srgen
