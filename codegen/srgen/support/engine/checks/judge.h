// Takes a trial through the runtime in each mode, asking every check at its moment.
#pragma once

#include "engine/checks/check.h"
#include "engine/execute/runtime.h"

namespace srgen {

// The same runs on the CPU, or none. It is asked only once the runtime has passed.
using RunsOnCpu = std::function<std::vector<Run>()>;

// The id of the known fault that explains a finding, or "".
using Excuse = std::function<std::string(const Finding&, const Evidence&)>;

// The first finding that has no excuse or, if all have one, the first of those. Throws if the
// reference turns out to have no sound answer.
Verdict judge(const Trial& trial, const RunsOnCpu& runs_on_cpu, const Excuse& excuse = {});
Verdict eager_overflow(const std::string& inputs = "");

}  // namespace srgen
