#include "runner/child.h"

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
#include <optional>
#include <system_error>

#include "runner/own_time.h"

namespace srgen {
namespace {

constexpr off_t kOutputRead = 1 << 16;  // enough for a sanitizer's report
constexpr int kMillisecondsBetweenLooks = 50;
constexpr double kSecondsForAStack = 5;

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
  return pread(fileno(file), text.data(), text.size(), end - std::ssize(text)) > 0 ? text : "";
}

}  // namespace

// For srgen.runtimes.host: Python must fork by its own means, which run its at-fork hooks.
extern "C" void srgen_fork_with(pid_t (*host_fork)()) { fork_process = host_fork; }

Child::Child() : output_(std::tmpfile()) {
  require(output_ != nullptr && fcntl(fileno(output_), F_SETFL, O_APPEND) == 0, "tmpfile");
  void* shared =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED, "mmap");
  progress_ = static_cast<Progress*>(shared);
}

Child::~Child() {
  stop();
  munmap(const_cast<Progress*>(progress_), sizeof(Progress));
  std::fclose(output_);
}

void Child::start(const Serve& serve) {
  int ends[2];
  require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "socketpair");
  std::fflush(nullptr);
  last_moment_.forget();
  const pid_t parent = getpid();
  const pid_t child = fork_process();
  if (child < 0) std::ranges::for_each(ends, close);
  require(child >= 0, "fork");
  pid_ = child;  // only now: to kill(), -1 means every process of the user
  socket_ = ends[pid_ == 0 ? 1 : 0];
  close(ends[pid_ == 0 ? 0 : 1]);
  if (pid_ != 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);  // it died too early for that
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  last_moment_.record_on_fatal_signals();
  dup2(fileno(output_), STDOUT_FILENO);
  dup2(fileno(output_), STDERR_FILENO);
  // Nothing may unwind from here: the frames above belong to the parent's googletest.
  [&]() noexcept {
    for (std::string line; !(line = receive_line(socket_)).empty();)
      send_line(socket_, serve(line));
  }();
  _exit(0);
}

std::string Child::ask(const std::string& question, double seconds) {
  if (lseek(fileno(output_), 0, SEEK_END) > 0)
    require(ftruncate(fileno(output_), 0) == 0, "ftruncate");
  send_line(socket_, question);
  const bool timed_out = !is_heard_within(seconds);
  const std::string answer = timed_out ? "" : receive_line(socket_);
  if (answer.empty()) examine(timed_out);
  return answer;
}

// Each call of a kernel has that much time of its own, so that neither a case's many runs nor a
// busy machine add up to a hang. The child is heard when it answers or dies.
bool Child::is_heard_within(double seconds) const {
  std::optional<OwnTime> of_this_call;
  int step = 0;
  for (pollfd ready{socket_, POLLIN, 0}; poll(&ready, 1, kMillisecondsBetweenLooks) <= 0;) {
    const int step_now = progress_->step;
    if (!of_this_call || step_now != step || progress_->phase == Phase::kWaiting)
      of_this_call.emplace(pid_);
    step = step_now;
    if (of_this_call->seconds_after_looking(kMillisecondsBetweenLooks / 1e3) >= seconds)
      return false;
  }
  return true;
}

int Child::stop() {
  int status = 0;
  if (!is_alive()) return status;
  kill(pid_, SIGKILL);  // a child that is already dying keeps its own status
  waitpid(pid_, &status, 0);
  close(socket_);
  pid_ = 0;
  return status;
}

void Child::examine(bool timed_out) {
  const int first_signal = last_moment_.signal();
  timed_out &= first_signal == 0;  // else it is slow to die
  if (timed_out) {
    LastMoment::interrupt(pid_);
    is_heard_within(kSecondsForAStack);
  }
  const int status = stop();
  const int signal = !WIFSIGNALED(status) ? 0 : first_signal != 0 ? first_signal : WTERMSIG(status);
  death_ = {timed_out, signal, WEXITSTATUS(status), last_output(output_), last_moment_.addresses()};
}

}  // namespace srgen
