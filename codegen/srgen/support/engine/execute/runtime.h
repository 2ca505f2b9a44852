// What is under test. A runtime is one object of a subclass, here or in a --load library.
#pragma once

#include "engine/execute/trial.h"
#include "spec/runtime_description.h"

namespace srgen {

struct GraphTools;

using NewExecutor = std::function<std::unique_ptr<Executor>()>;

// One way in which a runtime can take a trial's runs.
struct Mode {
  std::string name;
  NewExecutor new_executor;
};

class Runtime {
 public:
  explicit Runtime(RuntimeDescription description);
  virtual ~Runtime() = default;

  const RuntimeDescription description;

  // When it becomes the runtime under test, before any fork. This is where it adds its own axes.
  virtual void start() const {}
  // Why it can run no case with this term, or "". Such a variation is not offered.
  virtual std::string misfit_of(const Term&, const Spec&) const { return ""; }
  // A runtime that compiles in batches is told of an op's trials before it is asked for any modes.
  virtual void expect(const Trial&) const {}
  // The first names the kernel. Throws Untestable or Rejection if it cannot run the trial.
  virtual std::vector<Mode> modes_for(const Trial& trial) const = 0;

  // None if it takes any op.
  virtual std::vector<RuntimeKernel> kernels() const { return {}; }
  // The release that the subject's kernel came with, as major * 1000 + minor. See Divergence.
  virtual std::optional<int> release_behind(const Spec&) const { return {}; }

  // What a benchmark compares: the runtime is first, and one that runs the whole program last.
  virtual std::vector<std::string> timed_executors(const Spec&) const {
    return {description.name, "eager"};
  }
  virtual std::unique_ptr<Executor> executor_to_time(const std::string& name,
                                                     const Trial& trial) const;
  // What a reproducer needs of it, beside the inputs. srgen/repro/saved.py names the fields.
  virtual Values fields_to_save(const Trial&) const { return {}; }
  // Null if it takes only one op at a time.
  virtual const GraphTools* graph_tools() const { return nullptr; }
};

const Runtime& runtime_under_test();

}  // namespace srgen
