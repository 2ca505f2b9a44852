// What a worker is doing, in memory that it shares with its parent.
#pragma once

namespace srgen {

enum class Phase : char {
  kReference,
  kRuntime,
  kWaiting,  // for another process, which has time limits of its own
};

struct Progress {
  Phase phase = Phase::kReference;
  int step = 0;     // how many calls of this request have begun
  int stop_at = 0;  // in a replay: the step whose arguments are wanted
};

}  // namespace srgen
