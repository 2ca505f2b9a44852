// Walking, copying and printing IValues.
#pragma once

#include "engine/torch.h"

namespace srgen {

// An ordinary strided tensor: not sparse, nested, quantized or opaque.
bool is_plain(const Tensor& tensor);

// The defined tensors in a value, through tuples and lists.
std::vector<Tensor> tensors_in(const IValue& value);
std::vector<Tensor> tensors_in(const Values& values);
IValue map_tensors(const IValue& value, const std::function<Tensor(const Tensor&)>& change);
IValue generic_list(c10::ArrayRef<IValue> items);

// A deep copy that keeps strides, offsets, lazy bits, and which tensors share memory.
Values replicate(const Values& values);
// A plain tensor's whole storage.
Tensor storage_bytes(const Tensor& tensor);

std::string dtype_name(at::ScalarType dtype);
// A dtype, layout or memory format by its Python name; also inf and nan.
std::optional<IValue> named_constant(const std::string& name);

std::string describe(const IValue& value);
std::string message_of(const std::exception& error);

}  // namespace srgen
