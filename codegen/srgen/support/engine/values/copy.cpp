#include "engine/values/copy.h"

#include <ATen/ops/quantize_per_channel.h>

#include "engine/values/objects.h"
#include "spec/errors.h"

namespace srgen {
namespace {

Tensor tensor_over(c10::Storage storage, c10::DispatchKeySet keys, caffe2::TypeMeta dtype) {
  return at::detail::make_tensor<c10::TensorImpl>(std::move(storage), keys, dtype);
}

// FBGEMM's packed weights are byte tensors that it recognises by their deleter.
bool owns_an_object(const Tensor& tensor) {
  return tensor.is_cpu() && tensor.scalar_type() == at::kByte && tensor.storage().nbytes() > 0 &&
         tensor.storage().data_ptr().get_deleter() != c10::GetCPUAllocator()->raw_deleter();
}

// clone() refuses zero points that are floats, as an embedding's are.
Tensor copy_of_special(const Tensor& tensor) try {
  if (!tensor.is_quantized() || tensor.qscheme() != at::kPerChannelAffineFloatQParams) {
    return tensor.clone();
  }
  return at::quantize_per_channel(tensor.dequantize(), tensor.q_per_channel_scales(),
                                  tensor.q_per_channel_zero_points(), tensor.q_per_channel_axis(),
                                  tensor.scalar_type());
} catch (const c10::NotImplementedError& error) {
  if (tensor.is_cpu()) throw;
  // A back end may make a sparse tensor, and yet lack the ops that copy it.
  throw Rejection(error.what_without_backtrace(), Rejection::kUnimplemented);
}

c10::Storage copy_of_storage(const Tensor& tensor) {
  if (!tensor.is_cpu()) return storage_bytes(tensor).clone().storage();
  // The same as clone(), in a tenth of the time.
  const c10::Storage& original = tensor.storage();
  c10::Storage copy({}, original.nbytes(), c10::GetCPUAllocator(), /*resizable=*/true);
  if (copy.nbytes() > 0) std::memcpy(copy.mutable_data(), original.data(), copy.nbytes());
  return copy;
}

// One that cannot be pickled is shared.
IValue copy_of_object(const IValue& object) {
  const IValue state = state_of(object);
  try {
    return state.isNone() ? object : with_state(object, replicate({state}).front());
  } catch (const c10::Error&) {
    return object;
  }
}

}  // namespace

Tensor storage_bytes(const Tensor& tensor) {
  const auto keys = tensor.key_set() -
                    c10::DispatchKeySet({c10::DispatchKey::Conjugate, c10::DispatchKey::Negative});
  Tensor bytes = tensor_over(tensor.storage(), keys, caffe2::TypeMeta::Make<uint8_t>());
  bytes.unsafeGetTensorImpl()->set_sizes_contiguous(
      {static_cast<int64_t>(tensor.storage().nbytes())});
  return bytes;
}

Tensor copy_on(c10::Device device, const Tensor& tensor) {
  const Tensor bytes = storage_bytes(tensor).to(device);
  Tensor copy = tensor_over(bytes.storage(), bytes.key_set(), tensor.dtype());
  c10::TensorImpl& view = *copy.unsafeGetTensorImpl();
  view.set_sizes_and_strides(tensor.sizes(), tensor.strides(), tensor.storage_offset());
  view._set_conj(tensor.is_conj());
  view._set_neg(tensor.is_neg());
  return copy;
}

Values replicate(const Values& values) {
  std::map<const c10::TensorImpl*, Tensor> copies;
  std::map<const c10::StorageImpl*, c10::Storage> storages;
  const auto copy_of = [&](const Tensor& tensor) {
    Tensor& copy = copies[tensor.unsafeGetTensorImpl()];
    if (copy.defined()) return copy;
    if (!is_plain(tensor)) return copy = copy_of_special(tensor);
    if (owns_an_object(tensor)) return copy = tensor;
    c10::Storage& storage = storages[tensor.storage().unsafeGetStorageImpl()];
    if (!storage) storage = copy_of_storage(tensor);
    copy = tensor_over(storage, tensor.key_set(), tensor.dtype());
    copy.unsafeGetTensorImpl()->set_sizes_and_strides(tensor.sizes(), tensor.strides(),
                                                      tensor.storage_offset());
    return copy;
  };
  Values replica;
  for (const IValue& value : values) {
    replica.push_back(map_leaves(value, [&](const IValue& leaf) {
      if (leaf.isGenerator()) return IValue(leaf.toGenerator().clone());
      return leaf.isCustomClass() ? copy_of_object(leaf) : map_tensors(leaf, copy_of);
    }));
  }
  return replica;
}

}  // namespace srgen
