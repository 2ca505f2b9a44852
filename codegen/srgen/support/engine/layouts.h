// The memory and broadcast variations of one tensor.
#pragma once

#include "engine/torch.h"

namespace srgen {

// The same values, laid out as `layout` says. A tensor that cannot take it comes back as it is.
Tensor with_layout(const Tensor& tensor, const std::string& layout);

// These two drop values, so they suit free data only.
Tensor expanded(const Tensor& tensor);
Tensor shrunk_to_broadcast(const Tensor& tensor, const std::string& how);

}  // namespace srgen
