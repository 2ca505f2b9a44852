// The torch side of the library, behind a header that needs no torch.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "spec/op_spec.h"

namespace srgen {

struct Settings {
  uint64_t seed = 0;
  std::string device = "cpu";
  std::string layout = "strided";       // or "nested", or "jagged"
  size_t max_bytes = size_t{64} << 20;  // of one tensor on the CPU

  std::string device_type() const { return device.substr(0, device.find(':')); }
};

enum class Verdict : char {
  kPassed = 'p',
  kFailed = 'f',
  kRejected = 'r',    // eager has no answer for these inputs
  kUntestable = 'u',  // the linked torch cannot run this overload here
};

struct Outcome {
  Verdict verdict = Verdict::kPassed;
  std::string message{};
  std::string kind{};  // of a failure
  std::string inputs{};
  std::string kernel{};
  bool poisoned = false;  // the process cannot be trusted with another case
};

// Who was running when a process died: a crash of the reference is no fault of the runtime.
enum class Phase : char { kReference, kRuntime };

class Engine {
 public:
  virtual ~Engine() = default;

  // The ids of the op's one-axis variations, or of all its ragged cases.
  virtual std::vector<std::string> variations() = 0;
  virtual Outcome check(const std::string& case_id) = 0;
  // Writes the case's graph and inputs to a file that torch.load reads.
  virtual Outcome save(const std::string& case_id, const std::string& path) = 0;
};

// Once per process, before any fork. It touches no GPU: a context would not survive the fork.
void initialize_engine(const Settings& settings);
// For a forked worker: it replaces the process's allocator.
std::unique_ptr<Engine> make_engine(const OpSpec& spec, const Settings& settings,
                                    volatile Phase& phase);

// An op that every torch has on every device.
OpSpec probe_spec();
int torch_version();  // major * 1000 + minor

}  // namespace srgen
