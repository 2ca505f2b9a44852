#include "engine/runtimes/executorch/sdk/registry.h"

#include <dlfcn.h>
#include <executorch/runtime/kernel/operator_registry.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "engine/runtimes/executorch/sdk/platform.h"

namespace srgen::et {
namespace {

namespace fs = std::filesystem;
using executorch::runtime::get_registered_kernels;

template <class Function>
fs::path file_of(Function* function) {
  Dl_info place{};
  dladdr(reinterpret_cast<void*>(function), &place);
  return fs::weakly_canonical(place.dli_fname ? place.dli_fname : "");
}

fs::path core_library() { return file_of(&get_registered_kernels); }

fs::path kernel_library() {
  return fs::weakly_canonical(
      core_library().replace_filename("libexecutorch_kernels_optimized.so"));
}

std::map<std::string, Origin> read_registry() {
  const fs::path shipped[] = {core_library(), kernel_library()};
  std::map<std::string, Origin> kernels;
  for (const auto& kernel : get_registered_kernels()) {
    const bool is_shipped = std::ranges::count(shipped, file_of(kernel.op_));
    Origin& origin = kernels.try_emplace(kernel.name_, Origin::kShipped).first->second;
    if (!is_shipped) origin = Origin::kLoaded;
  }
  return kernels;
}

// torch exports BLAS and pthreadpool too, and the kernels must call their own. A sanitizer forbids
// asking for that.
void load_shipped_kernels() {
  const int binding = dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") ? 0 : RTLD_DEEPBIND;
  if (!dlopen(kernel_library().c_str(), RTLD_NOW | binding))
    throw std::invalid_argument(std::string("cannot load ") + dlerror());
}

std::map<std::string, Origin> kernels_by_name;

}  // namespace

void open_registry() {
  kernels_by_name = read_registry();
  const auto is_loaded = [](const auto& kernel) { return kernel.second == Origin::kLoaded; };
  if (std::ranges::none_of(kernels_by_name, is_loaded)) {
    load_shipped_kernels();
    kernels_by_name = read_registry();
  }
  install_platform();
}

const std::map<std::string, Origin>& registered_kernels() { return kernels_by_name; }

std::optional<int> release() {
  return SRGEN_EXECUTORCH_RELEASE > 0 ? std::optional(SRGEN_EXECUTORCH_RELEASE) : std::nullopt;
}

}  // namespace srgen::et
