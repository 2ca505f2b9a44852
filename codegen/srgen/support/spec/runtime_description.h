// What results say of the runtime under test.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace srgen {

struct KernelKind {
  std::string name;
  std::string meaning;
  bool is_own = true;       // the kernel is the runtime's own code
  bool is_rewrite = false;  // the runtime replaces or removes the node; with neither, eager runs it
};

struct RuntimeDescription {
  std::string name;  // for --runtime, and for a known entry
  std::string title;
  std::vector<KernelKind> kernel_kinds;  // in the order in which reports show them
  bool compiles_in_batches = false;      // see Runtime::expect

  // Whether the runtime does anything but call eager's kernel.
  bool is_own(const std::string& kernel) const {
    return std::ranges::any_of(kernel_kinds, [&](const KernelKind& kind) {
      return kind.name == kernel && (kind.is_own || kind.is_rewrite);
    });
  }
};

// Of a runtime that has kernels for some overloads, and runs no other.
struct RuntimeKernel {
  std::string op;  // as the runtime spells it, with its namespace
  bool is_from_a_library;
};

// Makes it the runtime under test, once per process. Throws std::invalid_argument if none has the
// name.
void select_runtime(const std::string& name);
const RuntimeDescription& described_runtime();
std::vector<RuntimeKernel> kernels_of_the_runtime();

}  // namespace srgen
