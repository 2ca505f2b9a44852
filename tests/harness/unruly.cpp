// Ways for sin's kernel to behave, which $UNRULY picks. The planted fault `instrumented_over_read`
// calls this function in each run, so this file needs none of torch's headers.
#include <sched.h>
#include <time.h>

#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

void work_for(double seconds) {
  const auto now = [] {
    timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
  };
  for (const double end = now() + seconds; now() < end;) continue;
}

// Each thread waits five times as long as it works, as on a busy machine.
void work_in_a_crowd(double seconds) {
  cpu_set_t one_core;
  CPU_ZERO(&one_core);
  CPU_SET(sched_getcpu(), &one_core);
  sched_setaffinity(0, sizeof one_core, &one_core);
  std::vector<std::jthread> crowd;
  for (int i = 0; i < 6; ++i) crowd.emplace_back(work_for, seconds);
}

}  // namespace

extern "C" float instrumented_sum(const float*, long) {
  static int calls = 0;
  ++calls;
  const std::string how = std::getenv("UNRULY");
  if (how == "escapes") throw std::runtime_error("<\x1b[2J \xc2\x9b \b \xe2\x80\xae \xff é>");
  const double limit = std::stod(std::getenv("UNRULY_LIMIT"));
  if (how == "crowded" && calls == 1) work_in_a_crowd(limit / 4);
  if (how == "slow_in_each_run" && calls <= 6) {
    std::this_thread::sleep_for(std::chrono::duration<double>(limit / 4));
  }
  while (how == "spins") work_for(1);
  while (how == "starts_threads") std::thread(work_for, 0.005).join();
  return 0;
}
