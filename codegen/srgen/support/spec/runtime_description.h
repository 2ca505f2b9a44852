// What results say of the runtime under test.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace srgen {

struct KernelKind {
  std::string name;
  std::string meaning;
  bool is_own = true;  // else the runtime only calls eager's kernel
};

struct RuntimeDescription {
  std::string name;  // for --runtime, and for a known entry
  std::string title;
  std::vector<KernelKind> kernel_kinds;  // in the order in which reports show them

  bool is_own(const std::string& kernel) const {
    return std::ranges::any_of(
        kernel_kinds, [&](const KernelKind& kind) { return kind.name == kernel && kind.is_own; });
  }
};

// Makes it the runtime under test, once per process. Throws std::invalid_argument if none has the
// name.
void select_runtime(const std::string& name);
const RuntimeDescription& described_runtime();

}  // namespace srgen
