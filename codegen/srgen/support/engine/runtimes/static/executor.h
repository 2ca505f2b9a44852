// Static Runtime as an executor.
#pragma once

#include "engine/execute/executor.h"
#include "engine/runtimes/static/kernels.h"
#include "engine/runtimes/static/wiring.h"

namespace srgen {

struct StaticMode {
  const char* name;
  const char* term;  // its value in `mode=`
  jit::StaticModuleOptions options;
  const char* consumer = nullptr;  // see Wiring::build
  RuntimeSwitches switches{};
  EntrySwitches entry{};
  // Building a module costs more than a small case's runs, so one op's cases share those in which
  // every kernel is the interpreter's. A kernel of the runtime's own may keep state in its module.
  bool may_share_module = false;

  // With the case's `runtime=` and `entry=`.
  StaticMode in_case(const Case& test_case) const;
};

extern const StaticMode kOutVariantsOn, kManagedOutputs, kOutVariantsOff;

class StaticExecutor : public Executor {
 public:
  // The kinds of node that the runtime's passes left, if all its passes ran.
  virtual std::optional<std::set<std::string>> contents() const = 0;
};

std::unique_ptr<Executor> static_executor(const SharedWiring& wiring, const StaticMode& mode);
// The interpreter, on a graph that the wiring has built. It reports `kernel`.
std::unique_ptr<Executor> wired_interpreter(const SharedWiring& wiring,
                                            std::shared_ptr<jit::Graph> graph,
                                            const char* kernel = "");

}  // namespace srgen
