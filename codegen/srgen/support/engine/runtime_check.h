// Running a case on Static Runtime and holding it to eager.
#pragma once

#include "engine/graph.h"

namespace srgen {

// Building a module costs more than a small case's runs, so one op's cases share those in which
// every kernel is the interpreter's. A kernel of the runtime's own may keep state in its module.
using ModuleCache = std::map<std::string, std::shared_ptr<const torch::jit::StaticModule>>;

// One runtime, in one mode, through all the runs of a case.
class RuntimeCheck {
 public:
  RuntimeCheck(const Subject& subject, const Reference& reference, const OpGraph& graph, Mode mode,
               ModuleCache& modules);

  Finding run_all(const std::vector<Run>& runs);

  // Once run_all has returned: "out", "native", "rewritten" or "fallback", and the last run tried.
  const std::string& kernel() const { return kernel_; }
  size_t run_index() const { return run_index_; }

 private:
  std::shared_ptr<const torch::jit::StaticModule> module();
  Finding run_in_order(const std::vector<Run>& runs);
  Finding run_from_python(const std::vector<Run>& runs);
  Finding check_arguments(const Run& run, const Values& arguments) const;
  Finding check_aliases(const Run& run, const Observation& seen) const;

  const Subject& subject_;
  const Reference& reference_;
  const OpGraph& graph_;
  Mode mode_;
  ModuleCache& modules_;
  std::string kernel_;
  size_t run_index_ = 0;
};

}  // namespace srgen
