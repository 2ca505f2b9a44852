// The memory and broadcast variations of one tensor.
#pragma once

#include "engine/torch.h"

namespace srgen {

// The same values, laid out as `layout` says. A tensor that cannot take it comes back as it is.
Tensor with_layout(const Tensor& tensor, const std::string& layout);

// The same values in a dimension order, outermost first, and with steps, each written as `1:0:2`.
Tensor with_strides(const Tensor& tensor, const std::string& order, const std::string& steps);

// On another device, with the offset and the strides that Tensor::to would drop.
Tensor moved_to(const Tensor& tensor, c10::Device device);

// These two drop values, so they suit free data only.
Tensor expanded(const Tensor& tensor);
Tensor shrunk_to_broadcast(const Tensor& tensor, const std::string& how);

}  // namespace srgen
