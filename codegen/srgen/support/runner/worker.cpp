#include "runner/worker.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <optional>
#include <sstream>
#include <system_error>

#include "runner/own_time.h"
#include "runner/printable.h"
#include "runner/protocol.h"
#include "runner/sanitizer.h"

namespace srgen {
namespace {

constexpr off_t kOutputRead = 1 << 16;  // enough for a sanitizer's report
constexpr size_t kOutputShown = 600;
constexpr int kStepsBack = 4;  // a case's runs
constexpr int kMillisecondsBetweenLooks = 50;
constexpr double kSecondsForAStack = 5;
constexpr double kSecondsToTriage = 120;  // the engine gives shrinking half of that

pid_t (*fork_process)() = fork;

void require(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

void send_line(int socket, const std::string& line) {
  send(socket, line.data(), line.size(), MSG_NOSIGNAL);
}

// Empty if the other side has gone. Each side waits for its turn, so nothing follows a line.
std::string receive_line(int socket) {
  std::string line;
  while (!line.ends_with('\n')) {
    char buffer[4096];
    const ssize_t length = recv(socket, buffer, sizeof buffer, 0);
    if (length < 0 && errno == EINTR) continue;
    if (length <= 0) return "";
    line.append(buffer, length);
  }
  return line;
}

std::string last_output(std::FILE* file) {
  const off_t end = lseek(fileno(file), 0, SEEK_END);
  std::string text(std::min(end, kOutputRead), ' ');
  if (pread(fileno(file), text.data(), text.size(), end - std::ssize(text)) <= 0) return "";
  if (const std::string finding = sanitizers_finding(text); !finding.empty()) return "; " + finding;
  return "; it printed: " + text.substr(text.size() - std::min(text.size(), kOutputShown));
}

}  // namespace

// For srgen.runtimes.host: Python must fork by its own means, which run its at-fork hooks.
extern "C" void srgen_fork_with(pid_t (*host_fork)()) { fork_process = host_fork; }

Worker::Worker(const Spec& spec, const Settings& settings, double timeout_seconds)
    : spec_(spec), settings_(settings), timeout_seconds_(timeout_seconds), output_(std::tmpfile()) {
  require(output_ != nullptr && fcntl(fileno(output_), F_SETFL, O_APPEND) == 0, "tmpfile");
  void* shared =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED, "mmap");
  progress_ = static_cast<Progress*>(shared);
}

Worker::~Worker() {
  if (child_ != 0) stop();
  munmap(const_cast<Progress*>(progress_), sizeof(Progress));
  std::fclose(output_);
}

void Worker::start() {
  int ends[2];
  require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "socketpair");
  std::fflush(nullptr);
  last_moment_.forget();
  const pid_t parent = getpid();
  const pid_t child = fork_process();
  if (child < 0) std::ranges::for_each(ends, close);
  require(child >= 0, "fork");
  child_ = child;  // only now: to kill(), -1 means every process of the user
  socket_ = ends[child_ == 0 ? 1 : 0];
  close(ends[child_ == 0 ? 0 : 1]);
  if (child_ != 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);  // it died too early for that
  serve();
}

Answer Worker::engines_answer(Engine& engine, const Request& request) const {
  const Isolation in_a_fork = [&](const std::function<Verdict()>& work) {
    Worker fork(spec_, settings_, timeout_seconds_);
    fork.sole_work_ = &work;
    return fork.exchange({}, 0).verdict;
  };
  const std::string& id = request.case_id;
  Answer answer;
  answer.verdict = request.action == "variations"        ? engine.list_variations(answer.ids)
                   : request.action == "nodes"           ? engine.count_nodes(answer.nodes)
                   : request.action == "invalid"         ? engine.list_invalid_cases(answer.ids)
                   : request.action == "save"            ? engine.save(id, request.path)
                   : request.action == "test_around"     ? engine.check_around_known(id)
                   : request.action == "triage"          ? engine.triage(id, {})
                   : request.action == "triage_in_forks" ? engine.triage(id, in_a_fork)
                                                         : engine.check(id);
  answer.is_poisoned = engine.is_poisoned();
  return answer;
}

void Worker::serve() {
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  last_moment_.record_on_fatal_signals();
  dup2(fileno(output_), STDOUT_FILENO);
  dup2(fileno(output_), STDERR_FILENO);
  // Nothing may unwind from here: the frames above belong to the parent's googletest.
  [&]() noexcept {
    if (sole_work_) {
      report_progress_to(*progress_);
      receive_line(socket_);
      return send_line(socket_, line_of(Answer{(*sole_work_)()}));
    }
    std::unique_ptr<Engine> engine = make_engine(spec_, settings_, *progress_);
    for (std::string line; !(line = receive_line(socket_)).empty();) {
      const Request request = request_from(line);
      if (request.action == "turn") {
        engine.reset();
        spec_ = spec_for(request.subject, settings_);
        engine = make_engine(spec_, settings_, *progress_);
      }
      send_line(socket_,
                line_of(request.action == "turn" ? Answer{} : engines_answer(*engine, request)));
    }
  }();
  _exit(0);
}

void Worker::turn_to(const Spec& spec) {
  own_engine_.reset();
  spec_ = spec;
  if (child_ != 0) exchange({"turn", {spec.name, !spec.is_op()}}, 0);
}

Answer Worker::answer_here(const Request& request) {
  if (request.action.starts_with("test")) {
    // A checker's report follows the line of the case that it is about.
    std::fprintf(stderr, "srgen: %s\n",
                 printable(spec_.name + " --case " + request.case_id).c_str());
  }
  if (!own_engine_) own_engine_ = make_engine(spec_, settings_, *progress_);
  return engines_answer(*own_engine_, request);
}

Answer Worker::ask(const Request& request) {
  if (!settings_.forks) return answer_here(request);
  const bool was_used = child_ != 0;
  Answer answer = exchange(request, 0);
  Verdict& verdict = answer.verdict;
  if (spec_.drawing.nodes > 0 && verdict.state == Verdict::kFailed && child_ == 0) {
    if (verdict.blames_the_runtime()) return answer;  // triage shows the inputs
    if (was_used) exchange(request, 0);  // a new worker prepares its ops, so it counts other steps
  }
  const int last_step = progress_->step;
  // A worker that is gone could not say what it was given. A new one gets that far, and says it.
  if (child_ == 0 && verdict.state == Verdict::kFailed && verdict.inputs.empty() && last_step > 0) {
    verdict.inputs = last_inputs(request, last_step);
    if (was_used && verdict.fails_with(Kind::eager_crash) &&
        !exchange(request, 0).verdict.fails_with(Kind::eager_crash)) {
      verdict.message +=
          "; a new process survives this case, so an earlier one may have done the damage";
    }
  }
  return answer;
}

// A call that damages the heap may take later calls' inputs with it, so then an earlier one's
// stand.
std::string Worker::last_inputs(const Request& request, int last_step) {
  for (int step = last_step; step > std::max(0, last_step - kStepsBack); --step) {
    const Verdict replay = exchange(request, step).verdict;
    if (!replay.fails_with(Kind::eager_crash)) return replay.inputs;
  }
  return {};
}

Verdict Worker::check_with_care(const std::string& case_id) {
  if (child_ != 0) {
    const Verdict verdict = exchange({"test", {}, case_id}, 0).verdict;
    if (verdict.state != Verdict::kFailed) return verdict;
    if (child_ != 0) stop();
  }
  const Verdict verdict = check(case_id);
  if (verdict.state == Verdict::kFailed && child_ != 0) stop();
  return verdict;
}

// A failure may have damaged its process, so each attempt gets a new one. Forking for every step
// is ten times as slow, so it is for the failures that need it.
Verdict Worker::triage(const std::string& case_id, const Verdict& failure) {
  if (!failure.blames_the_runtime() || failure.node) return failure;
  const bool is_deadly = failure.kind == Kind::crash || failure.kind == Kind::timeout ||
                         failure.kind == Kind::overflow;
  for (const std::string action : {"triage", "triage_in_forks"}) {
    if (is_deadly && action == "triage") continue;
    if ((settings_.has_context() || !settings_.forks) && action == "triage_in_forks") break;
    if (child_ != 0) stop();
    Verdict verdict = exchange({action, {}, case_id}, 0).verdict;
    if (child_ != 0) stop();
    if (verdict.state == Verdict::kPassed) break;
    if (verdict.divergence.empty() && !verdict.cutout && !verdict.node) continue;
    verdict.steered = failure.steered;
    verdict.stack = failure.stack;
    if (verdict.node) {
      verdict.inputs = failure.inputs;  // without those that stand in for known faults' nodes
      verdict.message.erase(verdict.message.find_last_not_of('\n') + 1);
      verdict.message += "\nThe first wrong node is " + verdict.node->text();
    }
    if (verdict.kernel.empty()) verdict.kernel = failure.kernel;
    return verdict;
  }
  return failure;
}

Answer Worker::exchange(const Request& request, int stop_at) {
  if (!settings_.forks) return answer_here(request);
  if (child_ == 0) start();
  if (lseek(fileno(output_), 0, SEEK_END) > 0) {
    require(ftruncate(fileno(output_), 0) == 0, "ftruncate");
  }
  progress_->phase = Phase::kReference;
  progress_->step = 0;
  progress_->stop_at = stop_at;
  send_line(socket_, line_of(request));
  const double seconds = request.action.starts_with("triage")
                             ? kSecondsToTriage + 2 * timeout_seconds_
                             : timeout_seconds_;
  const bool timed_out = !is_heard_within(seconds);
  const std::string line = timed_out ? "" : receive_line(socket_);
  if (line.empty()) return {autopsy(timed_out)};
  const Answer answer = answer_from(line);
  if (answer.is_poisoned) stop();
  return answer;
}

// Each call of a kernel has that much time of its own, so that neither a case's many runs nor a
// busy machine add up to a hang. The child is heard when it answers or dies.
bool Worker::is_heard_within(double seconds) const {
  std::optional<OwnTime> of_this_call;
  int step = 0;
  for (pollfd ready{socket_, POLLIN, 0}; poll(&ready, 1, kMillisecondsBetweenLooks) <= 0;) {
    const int step_now = progress_->step;
    if (!of_this_call || step_now != step) of_this_call.emplace(child_);
    step = step_now;
    if (of_this_call->seconds_after_looking(kMillisecondsBetweenLooks / 1e3) >= seconds)
      return false;
  }
  return true;
}

int Worker::stop() {
  int status = 0;
  kill(child_, SIGKILL);  // a child that is already dying keeps its own status
  waitpid(child_, &status, 0);
  close(socket_);
  child_ = 0;
  return status;
}

Verdict Worker::autopsy(bool timed_out) {
  const int first_signal = last_moment_.signal();
  timed_out &= first_signal == 0;  // else it is slow to die
  if (timed_out) {
    LastMoment::interrupt(child_);
    is_heard_within(kSecondsForAStack);
  }
  const int status = stop();
  std::ostringstream cause;
  if (timed_out) {
    cause << "gave no answer in " << timeout_seconds_ << " s";
  } else if (WIFSIGNALED(status)) {
    const int signal = first_signal != 0 ? first_signal : WTERMSIG(status);
    cause << "died of signal " << signal << " (" << strsignal(signal) << ")";
  } else {
    cause << "exited with status " << WEXITSTATUS(status);
  }
  cause << last_output(output_);
  const bool is_eagers = progress_->phase == Phase::kReference;
  const Kind crash = is_eagers ? Kind::eager_crash : Kind::crash;
  const Kind hang = is_eagers ? Kind::eager_timeout : Kind::timeout;
  return {.state = Verdict::kFailed,
          .message = (is_eagers ? "eager " : "the runtime ") + cause.str(),
          .kind = timed_out ? hang : crash,
          .stack = last_moment_.addresses()};
}

}  // namespace srgen
