// An engine in a child process, so that a crash or a hang costs one case.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <optional>

#include "engine/engine.h"

namespace srgen {

class Worker {
 public:
  Worker(const OpSpec& spec, const Settings& settings, double timeout_seconds);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  Outcome check(const std::string& case_id);
  Outcome save(const std::string& case_id, const std::string& path);
  // Throws std::runtime_error if they cannot be listed.
  std::vector<std::string> variations();

 private:
  using Fields = std::vector<std::string>;

  void start();
  [[noreturn]] void serve();
  std::optional<Fields> ask(const Fields& request);
  Outcome outcome_of(const Fields& request);
  int stop();
  Outcome autopsy();

  const OpSpec& spec_;
  const Settings& settings_;
  double timeout_seconds_;
  volatile Phase* phase_;  // shared with the child
  std::FILE* output_;      // what the child printed during the current request
  pid_t child_ = 0;
  int socket_ = -1;
  bool timed_out_ = false;
};

}  // namespace srgen
