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
  // The first names the kernel. Throws Untestable or Rejection if it cannot run the trial.
  virtual std::vector<Mode> modes_for(const Trial& trial) const = 0;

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
