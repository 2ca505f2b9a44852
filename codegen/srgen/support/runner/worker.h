// An engine in a child process, so that a crash or a hang costs one case. Under a debugger
// it is in this process: see Settings::forks.
#pragma once

#include "engine/engine.h"
#include "runner/child.h"
#include "runner/messages.h"

namespace srgen {

class Worker {
 public:
  Worker(const Spec& spec, const Settings& settings, double timeout_seconds)
      : spec_(spec), settings_(settings), timeout_seconds_(timeout_seconds) {}

  const Spec& spec() const { return spec_; }
  const Settings& settings() const { return settings_; }
  Child& process() { return child_; }

  // Whether the living process has served another subject.
  bool is_inherited() const { return is_inherited_ && child_.is_alive(); }

  void set_timeout(double seconds) { timeout_seconds_ = seconds; }
  // To another registered subject, in the same process if that is alive.
  void turn_to(const Spec& spec);
  // With `stop_at`, the answer has the inputs of that call, which is not made.
  Answer exchange(const Request& request, int stop_at = 0);

 private:
  Answer engines_answer(const Request& request);
  Verdict in_a_fork(const std::function<Verdict()>& work) const;

  Spec spec_;
  const Settings& settings_;
  double timeout_seconds_;
  Child child_;
  bool is_inherited_ = false;
  std::unique_ptr<Engine> engine_;  // in the process that does the work
};

}  // namespace srgen
