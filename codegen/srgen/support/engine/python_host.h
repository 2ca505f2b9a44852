// What only Python can do. srgen.jagged registers these as ops before it runs the tests.
#pragma once

#include "engine/torch.h"

namespace srgen {

// Component i is `lengths[i]` rows of `values`, from row `starts[i]`.
Tensor jagged_tensor(const Tensor& values, const std::vector<int64_t>& starts,
                     const std::vector<int64_t>& lengths);

Values call_eager_from_python(const c10::FunctionSchema& schema, const Values& arguments);
// Runs an overload through srgen.functional, and sets `kernel` to the kind that ran.
Values call_functional_api(const c10::FunctionSchema& schema, const Values& arguments,
                           std::string& kernel);

}  // namespace srgen
