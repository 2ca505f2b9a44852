// Calls an op's kernel as ExecuTorch's Method does, and watches its memory.
#pragma once

#include "engine/execute/trial.h"

namespace srgen::et {

// `kernel` is its name in the registry, and `kind` what results say of it.
std::unique_ptr<Executor> kernel_executor(const Trial& trial, std::string kernel, std::string kind);

}  // namespace srgen::et
