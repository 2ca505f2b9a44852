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
};

enum class Verdict : char {
  kPassed = 'p',
  kFailed = 'f',
  kRejected = 'r',    // eager has no answer for these inputs
  kUntestable = 'u',  // no graph reaches this overload in the linked torch
};

struct Outcome {
  Verdict verdict = Verdict::kPassed;
  std::string kind;  // of a failure
  std::string message;
  std::string inputs;
  std::string kernel;
};

// Who was running when a process died: a crash of the reference is no fault of the runtime.
enum class Phase : char { kReference, kRuntime };

class Engine {
 public:
  virtual ~Engine() = default;

  // The ids of the op's one-axis variations.
  virtual std::vector<std::string> variations() = 0;
  virtual Outcome check(const std::string& case_id) = 0;
};

// Once per process, before any fork. Throws if the device cannot be used.
void initialize_engine(const Settings& settings);
std::unique_ptr<Engine> make_engine(const OpSpec& spec, const Settings& settings,
                                    volatile Phase& phase);

int torch_version();  // major * 1000 + minor

}  // namespace srgen
