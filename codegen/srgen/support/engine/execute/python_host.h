// What only Python can do. srgen.runtimes.host registers these as ops, then runs the tests.
#pragma once

#include "engine/execute/executor.h"

namespace srgen {

bool host_offers(const std::string& question);
// Throws Python's message.
Values ask_host(const std::string& question, const Values& arguments);
// Python's results, in the types of the schema. It has no undefined tensor.
Values as_declared(const c10::FunctionSchema& schema, Values results);

// Component i is `lengths[i]` rows of `values`, from row `starts[i]`.
Tensor jagged_tensor(const Tensor& values, const std::vector<int64_t>& starts,
                     const std::vector<int64_t>& lengths);
// Throws Python's message if the batch cannot be taken apart.
void unbind_in_python(const Tensor& batch);

std::unique_ptr<Executor> python_eager_executor(const Program& program);
// Eager with the meta kernel that `import torch` installs, or null unless the host offers it.
std::unique_ptr<Executor> python_meta_executor(const Program& program);
// The runtime, through srgen.functional. It keeps nothing from one call to the next.
std::unique_ptr<Executor> python_runtime_executor(const Program& program);

}  // namespace srgen
