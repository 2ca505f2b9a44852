#include "runner/own_time.h"

#include <dirent.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <memory>
#include <sstream>
#include <vector>

namespace srgen {
namespace {

struct CoreUse {
  bool wants_a_core = false;
  long page_reads = 0;
  double seconds = 0;
  double seconds_of_ended_children = 0;
};

// Of a process or a thread; nothing, if it has ended. proc_pid_stat(5) numbers the fields.
CoreUse core_use_in(const std::string& folder) {
  std::string text;
  std::getline(std::ifstream(folder + "/stat"), text, '\0');
  std::istringstream after_the_name(text.substr(text.rfind(')') + 1));
  const std::vector<std::string> fields(std::istream_iterator<std::string>{after_the_name}, {});
  if (fields.size() < 15) return {};
  const auto field = [&](int number) { return std::stol(fields[number - 3]); };
  const double ticks = sysconf(_SC_CLK_TCK);
  return {fields[0] == "R", field(12), (field(14) + field(15)) / ticks,
          (field(16) + field(17)) / ticks};
}

struct ProcessTree {
  std::map<pid_t, CoreUse> threads;
  double seconds = 0;  // with those of the threads and children that have ended
  long page_reads = 0;

  void add(pid_t process) {
    const std::string folder = "/proc/" + std::to_string(process);
    const CoreUse whole = core_use_in(folder);
    seconds += whole.seconds + whole.seconds_of_ended_children;
    page_reads += whole.page_reads;
    const std::unique_ptr<DIR, int (*)(DIR*)> tasks(opendir((folder + "/task").c_str()), closedir);
    while (const dirent* task = tasks ? readdir(tasks.get()) : nullptr) {
      if (task->d_name[0] == '.') continue;
      const std::string of_the_thread = folder + "/task/" + task->d_name;
      threads[std::stoi(task->d_name)] = core_use_in(of_the_thread);
      std::ifstream children(of_the_thread + "/children");
      for (pid_t child; children >> child;) add(child);
    }
  }
};

}  // namespace

double OwnTime::seconds_after_looking(double interval) {
  ProcessTree now;
  now.add(process_);
  bool is_asleep = now.page_reads == last_page_reads_;
  for (const auto& [thread, use] : now.threads) {
    const double first = first_seconds_.try_emplace(thread, use.seconds).first->second;
    busiest_ = std::max(busiest_, use.seconds - first);
    is_asleep &= !use.wants_a_core;
  }
  if (is_asleep) asleep_ += interval;
  // A loop that starts one short thread after another has no busy thread.
  most_threads_ = std::max(most_threads_, now.threads.size());
  if (last_total_ >= 0) shared_out_ += (now.seconds - last_total_) / most_threads_;
  last_total_ = now.seconds;
  last_page_reads_ = now.page_reads;
  return asleep_ + std::max(busiest_, shared_out_);
}

}  // namespace srgen
