// A worker for one subject. It goes on to the next op, which saves a fork, and on a device a
// context.
#pragma once

#include "runner/worker.h"

namespace srgen {

class WorkerLease {
 public:
  // Every lease of a process has the same settings and timeout.
  WorkerLease(const Spec& spec, const Settings& settings, double timeout_seconds);
  ~WorkerLease();

  Worker& worker() const { return *worker_; }

 private:
  const bool is_kept_;
  std::unique_ptr<Worker> worker_;
};

}  // namespace srgen
