#include "engine/execute/runtime.h"

namespace srgen {
namespace {

std::map<std::string, const Runtime*>& runtimes() {
  static std::map<std::string, const Runtime*> by_name;
  return by_name;
}

const Runtime* selected_runtime = nullptr;

}  // namespace

Runtime::Runtime(RuntimeDescription description) : description(std::move(description)) {
  runtimes()[this->description.name] = this;
}

std::unique_ptr<Executor> Runtime::executor_to_time(const std::string& name,
                                                    const Trial& trial) const {
  return name == description.name ? modes_for(trial).at(0).new_executor()
                                  : reference_executor(trial.program);
}

void select_runtime(const std::string& name) {
  if (!runtimes().contains(name)) {
    std::vector<std::string> names;
    for (const auto& entry : runtimes()) names.push_back(entry.first);
    throw std::invalid_argument("unknown runtime '" + name + "': there is " + joined(names, ", ") +
                                ", and a --load library may add one");
  }
  selected_runtime = runtimes().at(name);
  selected_runtime->start();
}

const Runtime& runtime_under_test() { return *selected_runtime; }

std::vector<RuntimeKernel> kernels_of_the_runtime() { return selected_runtime->kernels(); }

const RuntimeDescription& described_runtime() { return selected_runtime->description; }

}  // namespace srgen
