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
#include <sstream>
#include <system_error>

#include "spec/case.h"

namespace srgen {
namespace {

constexpr size_t kLongestMessage = 1 << 16;
constexpr off_t kOutputShown = 600;

void require(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

// One datagram for each message, with a NUL after each field.
void send_fields(int socket, const std::vector<std::string>& fields) {
  std::string message;
  for (const std::string& field : fields) message.append(field.c_str()).push_back('\0');
  send(socket, message.data(), std::min(message.size(), kLongestMessage), MSG_NOSIGNAL);
}

std::optional<std::vector<std::string>> receive_fields(int socket) {
  static char buffer[kLongestMessage];
  const ssize_t length = recv(socket, buffer, sizeof buffer, 0);
  if (length <= 0) return std::nullopt;
  return split(std::string(buffer, length), '\0');
}

// The first field is empty, or says why there are none.
std::vector<std::string> variations_of(Engine& engine) {
  try {
    std::vector<std::string> ids = engine.variations();
    ids.insert(ids.begin(), "");
    return ids;
  } catch (const std::exception& error) {
    return {split(error.what(), '\n').at(0)};
  }
}

std::string last_output(std::FILE* file) {
  const off_t end = lseek(fileno(file), 0, SEEK_END);
  std::string text(std::min(end, kOutputShown), ' ');
  if (pread(fileno(file), text.data(), text.size(), end - std::ssize(text)) <= 0) return "";
  return "; it printed: " + text;
}

}  // namespace

Worker::Worker(const OpSpec& spec, const Settings& settings, double timeout_seconds)
    : spec_(spec), settings_(settings), timeout_seconds_(timeout_seconds), output_(std::tmpfile()) {
  require(output_ != nullptr && fcntl(fileno(output_), F_SETFL, O_APPEND) == 0, "tmpfile");
  void* shared =
      mmap(nullptr, sizeof(Phase), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED, "mmap");
  phase_ = static_cast<Phase*>(shared);
}

Worker::~Worker() {
  if (child_ != 0) stop();
  munmap(const_cast<Phase*>(phase_), sizeof(Phase));
  std::fclose(output_);
}

void Worker::start() {
  int ends[2];
  require(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0, "socketpair");
  std::fflush(nullptr);
  child_ = fork();
  require(child_ >= 0, "fork");
  socket_ = ends[child_ == 0 ? 1 : 0];
  close(ends[child_ == 0 ? 0 : 1]);
  if (child_ == 0) serve();
}

void Worker::serve() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  dup2(fileno(output_), STDOUT_FILENO);
  dup2(fileno(output_), STDERR_FILENO);
  // Nothing may unwind from here: the frames above belong to the parent's googletest.
  [&]() noexcept {
    const std::unique_ptr<Engine> engine = make_engine(spec_, settings_, *phase_);
    while (const auto request = receive_fields(socket_)) {
      if (request->front() == "variations") {
        send_fields(socket_, variations_of(*engine));
      } else {
        const Outcome outcome = request->front() == "save"
                                    ? engine->save(request->at(1), request->at(2))
                                    : engine->check(request->at(1));
        send_fields(socket_, {{static_cast<char>(outcome.verdict)},
                              outcome.kind,
                              outcome.kernel,
                              outcome.message,
                              outcome.inputs,
                              outcome.poisoned ? "poisoned" : ""});
      }
    }
  }();
  _exit(0);
}

std::optional<Worker::Fields> Worker::ask(const Fields& request) {
  if (child_ == 0) start();
  if (lseek(fileno(output_), 0, SEEK_END) > 0) {
    require(ftruncate(fileno(output_), 0) == 0, "ftruncate");
  }
  *phase_ = Phase::kReference;
  send_fields(socket_, request);
  pollfd answer{socket_, POLLIN, 0};
  timed_out_ = poll(&answer, 1, static_cast<int>(timeout_seconds_ * 1000)) == 0;
  return timed_out_ ? std::nullopt : receive_fields(socket_);
}

int Worker::stop() {
  int status = 0;
  kill(child_, SIGKILL);  // a child that is already dying keeps its own status
  waitpid(child_, &status, 0);
  close(socket_);
  child_ = 0;
  return status;
}

Outcome Worker::autopsy() {
  const int status = stop();
  std::ostringstream cause;
  if (timed_out_) {
    cause << "gave no answer in " << timeout_seconds_ << " s";
  } else if (WIFSIGNALED(status)) {
    cause << "died of signal " << WTERMSIG(status) << " (" << strsignal(WTERMSIG(status)) << ")";
  } else {
    cause << "exited with status " << WEXITSTATUS(status);
  }
  cause << last_output(output_);
  if (*phase_ == Phase::kReference) return {Verdict::kRejected, "eager " + cause.str()};
  return {Verdict::kFailed, "the runtime " + cause.str(), timed_out_ ? "timeout" : "crash"};
}

Outcome Worker::check(const std::string& case_id) { return outcome_of({"check", case_id}); }

Outcome Worker::save(const std::string& case_id, const std::string& path) {
  return outcome_of({"save", case_id, path});
}

Outcome Worker::outcome_of(const Fields& request) {
  auto answer = ask(request);
  if (!answer) return autopsy();
  Fields& fields = *answer;
  fields.resize(6);
  if (!fields[5].empty()) stop();
  return {static_cast<Verdict>(fields[0][0]), fields[3], fields[1], fields[4], fields[2]};
}

std::vector<std::string> Worker::variations() {
  const auto answer = ask({"variations"});
  if (!answer) throw std::runtime_error(autopsy().message);
  if (!answer->front().empty()) throw std::runtime_error(answer->front());
  return {answer->begin() + 1, answer->end()};
}

}  // namespace srgen
