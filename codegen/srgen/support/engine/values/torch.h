// The torch headers that the engine uses. Per-operator headers keep the build short.
#pragma once

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/eye.h>
#include <ATen/ops/from_blob.h>
#include <c10/core/CPUAllocator.h>
#include <c10/core/InferenceMode.h>
#include <c10/core/impl/VirtualGuardImpl.h>
#include <c10/util/strides.h>
#include <torch/csrc/api/include/torch/version.h>
#include <torch/csrc/jit/api/module.h>
#include <torch/csrc/jit/frontend/function_schema_parser.h>
#include <torch/csrc/jit/ir/ir.h>
#include <torch/csrc/jit/runtime/interpreter.h>

#include <span>

namespace srgen {

namespace jit = torch::jit;
using at::Tensor;
using c10::IValue;
using Values = std::vector<IValue>;

inline constexpr int kTorchVersion = TORCH_VERSION_MAJOR * 1000 + TORCH_VERSION_MINOR;

}  // namespace srgen
