#include "engine/runtimes/executorch/sdk/platform.h"

#include <dlfcn.h>
#include <executorch/runtime/platform/platform.h>
#include <executorch/runtime/platform/runtime.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace srgen::et {
namespace {

constexpr size_t kLongestLog = 400;

struct Log {
  std::mutex mutex;
  bool is_kept = false;
  bool catches_aborts = false;
  std::string errors;
} log;

void emit(et_timestamp_t, et_pal_log_level_t level, const char* file, const char*, size_t,
          const char* message, size_t length) {
  if (level != kError && level != kFatal) return;
  const std::string line = file + (": " + std::string(message, length));
  const std::lock_guard lock(log.mutex);
  if (!log.is_kept || (level == kFatal && !log.catches_aborts)) {
    std::fprintf(stderr, "%s\n", line.c_str());
  } else if (level == kFatal || log.errors.size() < kLongestLog) {
    log.errors += (log.errors.empty() ? "" : "; ") + line;
  }
}

[[noreturn]] void abort_or_throw() {
  if (log.catches_aborts) throw Abort();
  std::abort();
}

// The wheel has the pool's library but not its header, and a local build may have neither.
struct ThreadPool {
  void* library = dlopen("libexecutorch_threadpool.so", RTLD_NOW | RTLD_NOLOAD);
  void* (*get)() = find<void*()>("_ZN10executorch9extension10threadpool14get_threadpoolEv");
  bool (*resize)(void*, unsigned) = find<bool(void*, unsigned)>(
      "_ZN10executorch9extension10threadpool10ThreadPool24_unsafe_reset_threadpoolEj");

  template <class Function>
  Function* find(const char* symbol) const {
    return library ? reinterpret_cast<Function*>(dlsym(library, symbol)) : nullptr;
  }
};

}  // namespace

void install_platform() {
  auto platform = executorch::runtime::PalImpl::create(emit, __FILE__);
  platform.abort = abort_or_throw;
  executorch::runtime::register_pal(platform);
  executorch::runtime::runtime_init();
  use_threads(1);  // others would not survive the fork
}

void use_threads(int count) {
  static const ThreadPool kPool;
  if (void* pool = kPool.get && kPool.resize ? kPool.get() : nullptr) kPool.resize(pool, count);
}

Listener::Listener(bool catches_aborts) {
  log.errors.clear();
  log.is_kept = true;
  log.catches_aborts = catches_aborts;
}

Listener::~Listener() { log.is_kept = log.catches_aborts = false; }

std::string Listener::errors() const { return log.errors; }

}  // namespace srgen::et
