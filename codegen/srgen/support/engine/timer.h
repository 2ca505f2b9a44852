// Times one case's steady state, behind a header that needs no torch.
#pragma once

#include "engine/engine.h"

namespace srgen {

enum class Executor { kStaticRuntime, kInterpreter, kEager };

class Timer {
 public:
  virtual ~Timer() = default;

  virtual double seconds_for(Executor executor, int64_t calls) = 0;
  // In the largest input or result.
  virtual int64_t elements() const = 0;
};

// Call it after the last fork.
void prepare_for_timing(const Settings& settings, int threads);
// Builds the case's largest inputs and warms each executor.
std::unique_ptr<Timer> make_timer(const OpSpec& spec, const Settings& settings,
                                  const std::string& case_id);

}  // namespace srgen
