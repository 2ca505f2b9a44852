#include "engine/values/encoder.h"

#include <ATen/ops/_nested_get_lengths_ops.h>
#include <ATen/ops/_nested_get_offsets_ops.h>
#include <ATen/ops/_nested_get_ragged_idx_ops.h>
#include <ATen/ops/_nested_get_values_ops.h>

#include "engine/values/copy.h"
#include "engine/values/objects.h"

namespace srgen {

std::string python_name_of(at::ScalarType dtype) {
  return std::string(c10::getDtypeNames(dtype).first);
}

IValue Encoder::encode_each(const Values& values) {
  Values encoded;
  for (const IValue& value : values) encoded.push_back(encode(value));
  return c10::ivalue::Tuple::create(std::move(encoded));
}

IValue Encoder::tagged(const char* tag, Values parts) {
  parts.insert(parts.begin(), tag);
  return encode_each(parts);
}

IValue Encoder::encode(const IValue& value) {
  if (value.isTensor()) return encode_tensor(value.toTensor());
  if (value.isGenerator())
    return tagged("generator", {std::to_string(value.toGenerator().current_seed())});
  if (value.isDevice()) return tagged("device", {value.toDevice().str()});
  if (value.isCustomClass()) {
    const IValue state = state_of(value);
    TORCH_CHECK(!state.isNone(), "an input is a ", class_name_of(value), ", which has no pickle");
    return tagged("object", {value.toObjectRef().type()->name()->qualifiedName(), state});
  }
  TORCH_CHECK(!value.isObject(), "an input is an object of the program's own class");
  if (!is_container(value)) return value;
  return tagged(value.isList() ? "list" : value.isTuple() ? "tuple" : "dict", items_of(value));
}

IValue Encoder::encode_tensor(const Tensor& tensor) {
  if (!tensor.defined()) return {};
  if (!is_plain(tensor)) return encode_special(tensor);
  seen_.push_back(tensor);
  const auto address = [](const void* pointer) { return reinterpret_cast<int64_t>(pointer); };
  const IValue content = any_data_will_do_ && any_data_will_do_(tensor)
                             ? IValue(static_cast<int64_t>(tensor.storage().nbytes()))
                             : storage_bytes(tensor).cpu();
  return c10::ivalue::Tuple::create(
      Values{"tensor", address(tensor.unsafeGetTensorImpl()),
             address(tensor.storage().unsafeGetStorageImpl()), content,
             python_name_of(tensor.scalar_type()), tensor.sizes().vec(), tensor.strides().vec(),
             tensor.storage_offset(), tensor.is_conj(), tensor.is_neg()});
}

IValue Encoder::encode_special(const Tensor& tensor) {
  if (tensor.layout() == at::kJagged) {
    return tagged("jagged", {at::_ops::_nested_get_values::call(tensor),
                             at::_ops::_nested_get_offsets::call(tensor),
                             at::_ops::_nested_get_lengths::call(tensor),
                             at::_ops::_nested_get_ragged_idx::call(tensor)});
  }
  if (tensor.is_nested()) {
    return tagged("nested",
                  {tensor.values(), tensor._nested_tensor_size(), tensor._nested_tensor_strides(),
                   tensor._nested_tensor_storage_offsets()});
  }
  if (tensor.is_quantized()) {
    if (tensor.qscheme() == at::kPerTensorAffine)
      return tagged("per_tensor", {tensor.int_repr(), tensor.q_scale(), tensor.q_zero_point()});
    return tagged("per_channel", {tensor.int_repr(), tensor.q_per_channel_scales(),
                                  tensor.q_per_channel_zero_points(), tensor.q_per_channel_axis()});
  }
  const IValue sizes = tensor.sizes().vec();
  switch (tensor.layout()) {
    case at::kStrided:
      return tagged("zero", {sizes, python_name_of(tensor.scalar_type())});
    case at::kSparse:
      return tagged("coo", {tensor._indices(), tensor._values(), sizes, tensor.is_coalesced()});
    case at::kSparseCsr:
    case at::kSparseBsr:
      return tagged(tensor.layout() == at::kSparseCsr ? "csr" : "bsr",
                    {tensor.crow_indices(), tensor.col_indices(), tensor.values(), sizes});
    case at::kSparseCsc:
    case at::kSparseBsc:
      return tagged(tensor.layout() == at::kSparseCsc ? "csc" : "bsc",
                    {tensor.ccol_indices(), tensor.row_indices(), tensor.values(), sizes});
    default:
      return tagged("mkldnn", {tensor.to_dense()});
  }
}

}  // namespace srgen
