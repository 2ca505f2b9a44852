// Static Runtime's own axes. `graph=` says how arguments enter the graph, and which results leave.
// `runtime=` and `entry=`, for programs alone, are the runtime's options and flags, and how it is
// called. A value is one switch, or several joined by `+`. `mode=` keeps to one of the three modes.
#pragma once

#include "engine/cases/axis.h"

namespace srgen {

struct GraphStyle {
  bool has_constants = false;  // in place of the inputs that never change
  bool builds_lists = false;   // from one input for each item
  bool drops_last_result = false;

  bool operator==(const GraphStyle&) const = default;
};

struct RuntimeSwitches {
  bool no_reuse = false;
  bool no_copy_variants = false;
  bool no_maybe_copy_variants = false;
  bool unsampled_fusion = false;
  bool no_fast_math = false;
  bool no_overlap_check = false;
  bool no_range_fusions = false;

  bool operator==(const RuntimeSwitches&) const = default;
};

struct EntrySwitches {
  bool moved = false;
  bool async = false;
  bool module = false;  // with keywords and defaults
  bool frozen = false;  // such a module, which the runtime is told not to freeze
  bool cached = false;  // StaticModule's own runtime
  bool observed = false;
  bool threads = false;
  bool unmanaged = false;
  bool benchmarked = false;

  bool operator==(const EntrySwitches&) const = default;
};

void add_static_axes();
GraphStyle graph_style_of(const Case& test_case);
RuntimeSwitches runtime_switches_of(const Case& test_case);
EntrySwitches entry_switches_of(const Case& test_case);

}  // namespace srgen
