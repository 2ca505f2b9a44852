// An engine in a child process, so that a crash or a hang costs one case. Under a debugger
// it is in this process: see Settings::forks.
#pragma once

#include <sys/types.h>

#include <cstdio>

#include "engine/engine.h"
#include "runner/last_moment.h"
#include "runner/messages.h"

namespace srgen {

class Worker {
 public:
  Worker(const Spec& spec, const Settings& settings, double timeout_seconds);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // To another registered subject, in the same process if that is alive.
  void turn_to(const Spec& spec);
  Answer ask(const Request& request);
  Verdict check(const std::string& case_id) { return ask({"test", {}, case_id}).verdict; }
  // For a case that may damage its process: a failure stands only if a new process has it too,
  // and no later case meets what it left behind.
  Verdict check_with_care(const std::string& case_id);
  // What more the engine can say of a graph's failure.
  Verdict triage(const std::string& case_id, const Verdict& failure);

 private:
  Answer engines_answer(Engine& engine, const Request& request) const;
  Answer exchange(const Request& request, int stop_at);
  Answer answer_here(const Request& request);
  std::string last_inputs(const Request& request, int last_step);
  void start();
  [[noreturn]] void serve();
  bool is_heard_within(double seconds) const;
  int stop();
  Verdict autopsy(bool timed_out);

  Spec spec_;
  const Settings& settings_;
  double timeout_seconds_;
  volatile Progress* progress_;  // shared with the child
  std::FILE* output_;            // what the child printed during the current request
  const std::function<Verdict()>* sole_work_ = nullptr;  // in place of an engine
  LastMoment last_moment_;
  std::unique_ptr<Engine> own_engine_;  // if nothing is forked
  pid_t child_ = 0;
  int socket_ = -1;
};

}  // namespace srgen
