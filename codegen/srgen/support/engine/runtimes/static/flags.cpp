#include "engine/runtimes/static/flags.h"

#include <torch/csrc/jit/passes/tensorexpr_fuser.h>
#include <torch/csrc/jit/runtime/static/impl.h>

// Declared here: their headers would add seconds to the build, and one has no include guard.
C10_DECLARE_bool(enable_clip_ranges_gather_fusions);
C10_DECLARE_bool(static_runtime_enable_fast_math);
namespace torch::jit {
TORCH_API bool canFuseOnCPU();
TORCH_API void overrideCanFuseOnCPU(bool value);
namespace tensorexpr {
TORCH_API bool& getTEMustUseLLVMOnCPU();
}
}  // namespace torch::jit

namespace srgen {

ScopedFlags::ScopedFlags(const RuntimeSwitches& switches, bool fuses_tensor_exprs)
    : before_{FLAGS_static_runtime_enable_fast_math,
              FLAGS_static_runtime_disable_debug_memory_overlap_check,
              FLAGS_enable_clip_ranges_gather_fusions,
              jit::canFuseOnCPU(),
              jit::tensorexpr::getTEMustUseLLVMOnCPU(),
              jit::tensorExprDynamicShapeFusionEnabled()} {
  // The wheels have no LLVM, so they fuse only for TensorExpr's own interpreter.
  apply({before_.fast_math && !switches.no_fast_math,
         before_.no_overlap_check || switches.no_overlap_check,
         before_.range_fusions && !switches.no_range_fusions,
         before_.fuse_on_cpu || fuses_tensor_exprs, before_.needs_llvm && !fuses_tensor_exprs,
         before_.dynamic_shapes});
}

ScopedFlags::~ScopedFlags() { apply(before_); }

void ScopedFlags::apply(const Flags& flags) {
  FLAGS_static_runtime_enable_fast_math = flags.fast_math;
  FLAGS_static_runtime_disable_debug_memory_overlap_check = flags.no_overlap_check;
  FLAGS_enable_clip_ranges_gather_fusions = flags.range_fusions;
  jit::overrideCanFuseOnCPU(flags.fuse_on_cpu);
  jit::tensorexpr::getTEMustUseLLVMOnCPU() = flags.needs_llvm;
  jit::setTensorExprDynamicShapeFusionEnabled(flags.dynamic_shapes);
}

}  // namespace srgen
