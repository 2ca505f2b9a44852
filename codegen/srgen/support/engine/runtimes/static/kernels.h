// Which of its kinds of kernel Static Runtime gives a node.
#pragma once

#include <torch/csrc/jit/runtime/static/impl.h>

#include "engine/device/backend.h"

namespace srgen {

inline constexpr char kOutVariant[] = "out", kNative[] = "native", kRewritten[] = "rewritten",
                      kFallback[] = "fallback";

// So has the memory planner.
inline bool has_out_variants(const Backend& backend) { return backend.device().is_cpu(); }

inline std::string kernel_of(jit::Node* node, bool with_out_variants) {
  using Kernel = jit::ProcessedFunction::Kind;
  const Kernel kind = jit::ProcessedFunction(node, with_out_variants, false).kind();
  return kind == Kernel::kOutVariant       ? kOutVariant
         : kind == Kernel::kNativeFunction ? kNative
                                           : kFallback;
}

}  // namespace srgen
