// How long a process has taken, as if it had the machine to itself.
#pragma once

#include <sys/types.h>

#include <map>

namespace srgen {

// It counts the time on a core, of the busiest thread, and the time in which every thread slept.
// Waiting for a core, or for pages from the disk, does not count. Child processes count as threads.
class OwnTime {
 public:
  explicit OwnTime(pid_t process) : process_(process) {}

  // Since the first look. The caller has waited for `interval` seconds since the last one.
  double seconds_after_looking(double interval);

 private:
  const pid_t process_;
  std::map<pid_t, double> first_seconds_;  // on a core, by thread
  double last_total_ = -1;
  long last_page_reads_ = 0;
  double busiest_ = 0;
  double shared_out_ = 0;
  double asleep_ = 0;
  size_t most_threads_ = 1;
};

}  // namespace srgen
