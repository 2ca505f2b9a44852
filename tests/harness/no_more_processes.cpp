// Preloaded, it lets the test binary fork $FORKS_ALLOWED times, as a limit on processes would.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string_view>

namespace {

bool is_the_test_binary() {
  return std::string_view(program_invocation_short_name) == "srgen_tests";
}

}  // namespace

extern "C" pid_t fork() noexcept {
  static int forks = 0;
  if (is_the_test_binary() && ++forks > std::atoi(std::getenv("FORKS_ALLOWED"))) {
    errno = EAGAIN;
    return -1;
  }
  return reinterpret_cast<pid_t (*)()>(dlsym(RTLD_NEXT, "fork"))();
}

// A signal for more than one process is never sent. It creates the file $STRAY_SIGNAL.
extern "C" int kill(pid_t process, int signal) noexcept {
  if (is_the_test_binary() && process <= 0) return close(creat(std::getenv("STRAY_SIGNAL"), 0600));
  return syscall(SYS_kill, process, signal);
}
