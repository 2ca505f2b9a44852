// Times one case's steady state, behind a header that needs no torch.
#pragma once

#include <memory>
#include <vector>

#include "spec/settings.h"
#include "spec/spec.h"

namespace srgen {

class Timer {
 public:
  virtual ~Timer() = default;

  virtual double seconds_for(const std::string& executor, int64_t calls) = 0;
  // In the largest input or result.
  virtual int64_t elements() const = 0;
  // Of the runtime's time on a model, by op.
  virtual std::map<std::string, double> shares_of_ops() { return {}; }
};

// The names of those that can run it. The runtime's is first.
std::vector<std::string> timed_executors(const Spec& spec);
// Call it after the last fork.
void prepare_for_timing(const Settings& settings, int threads);
// Builds the case's largest inputs and warms each executor.
std::unique_ptr<Timer> make_timer(const Spec& spec, const Settings& settings,
                                  const std::string& case_id);

}  // namespace srgen
