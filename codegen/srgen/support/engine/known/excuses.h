// Judges a case that may meet known faults.
#pragma once

#include "engine/checks/judge.h"

namespace srgen {

// `faults` are the entries that cover the case. A finding is known if one of them is triggered, has
// that symptom, and its cured case has no new failure either. The verdict's `met` has the positions
// of such entries.
Verdict judge_with_known(const Trial& trial, const std::vector<const Divergence*>& faults,
                         const RunsOnCpu& runs_on_cpu);
// The same, but a new failure in a batch is judged again in a program of its own.
Verdict judge_and_confirm(const Trial& trial, const std::vector<const Divergence*>& faults,
                          const RunsOnCpu& runs_on_cpu);

}  // namespace srgen
