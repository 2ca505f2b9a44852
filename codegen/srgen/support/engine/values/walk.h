// The one place that knows how lists, tuples, dicts and script objects hold their items.
#pragma once

#include "engine/values/torch.h"

namespace srgen {

bool is_container(const IValue& value);
// In order; a dict gives each key and then its value.
Values items_of(const IValue& container);
std::string name_of_item(const IValue& container, size_t index);
// A container of the same type, with other items.
IValue with_items(const IValue& container, Values items);
IValue generic_list(c10::ArrayRef<IValue> items);

IValue map_leaves(const IValue& value, const std::function<IValue(const IValue&)>& change);
// These see only defined tensors.
IValue map_tensors(const IValue& value, const std::function<Tensor(const Tensor&)>& change);
std::vector<Tensor> tensors_in(const IValue& value);
std::vector<Tensor> tensors_in(const Values& values);

// An ordinary strided tensor: not sparse, nested, quantized or opaque.
bool is_plain(const Tensor& tensor);
// These three are false for any other tensor. Complex numbers count as floats.
bool holds_floats(const Tensor& tensor);
bool is_expanded(const Tensor& tensor);
bool shares_memory(const Tensor& tensor, const std::vector<Tensor>& others);

}  // namespace srgen
