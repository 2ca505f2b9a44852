// Static Runtime as an executor.
#pragma once

#include "engine/cases/runtime.h"
#include "engine/execute/executor.h"

namespace srgen {

struct Mode {
  const char* name;
  const char* term;  // its value in `mode=`
  jit::StaticModuleOptions options;
  const char* consumer = nullptr;  // see Wiring::build
  RuntimeSwitches switches{};
  EntrySwitches entry{};

  // With the case's `runtime=` and `entry=`.
  Mode in_case(const Case& test_case) const;
};

extern const Mode kOutVariantsOn, kManagedOutputs, kOutVariantsOff;

// Building a module costs more than a small case's runs, so one op's cases share those in which
// every kernel is the interpreter's. A kernel of the runtime's own may keep state in its module.
using ModuleCache = std::map<std::string, std::shared_ptr<jit::StaticModule>>;

std::unique_ptr<Executor> runtime_executor(const Wiring& wiring, const Mode& mode,
                                           ModuleCache* cache = nullptr);

}  // namespace srgen
