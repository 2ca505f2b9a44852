// A forked process that answers one line with another, and whose end can be looked into.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <functional>
#include <string>

#include "runner/last_moment.h"
#include "spec/progress.h"

namespace srgen {

struct Death {
  bool timed_out;
  int signal;  // or 0, and then it exited
  int exit_status;
  std::string output;  // the end of what it printed since the last question
  std::vector<uintptr_t> stack;
};

class Child {
 public:
  using Serve = std::function<std::string(const std::string& question)>;

  Child();
  Child(const Child&) = delete;
  ~Child();

  volatile Progress& progress() const { return *progress_; }
  bool is_alive() const { return pid_ != 0; }

  // `serve` runs in the child, for each question. Nothing may be thrown from it.
  void start(const Serve& serve);
  // Each call of a kernel has that much time. Without an answer, death() says why.
  std::string ask(const std::string& question, double seconds);
  const Death& death() const { return death_; }
  // Gives its wait status.
  int stop();

 private:
  bool is_heard_within(double seconds) const;
  void examine(bool timed_out);

  volatile Progress* progress_;  // shared with the child
  std::FILE* output_;
  LastMoment last_moment_;
  Death death_{};
  pid_t pid_ = 0;
  int socket_ = -1;
};

}  // namespace srgen
