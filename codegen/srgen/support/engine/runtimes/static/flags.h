// The process-wide flags of the runtime and of the fuser.
#pragma once

#include "engine/runtimes/static/axes.h"

namespace srgen {

// Sets them for as long as it lives, so that none leaks into another case.
class ScopedFlags {
 public:
  ScopedFlags(const RuntimeSwitches& switches, bool fuses_tensor_exprs);
  ScopedFlags(const ScopedFlags&) = delete;
  ~ScopedFlags();

 private:
  struct Flags {
    bool fast_math, no_overlap_check, range_fusions, fuse_on_cpu, needs_llvm, dynamic_shapes;
  };

  static void apply(const Flags& flags);

  const Flags before_;
};

}  // namespace srgen
