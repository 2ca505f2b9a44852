// A graph that is being drawn, with the value that each of its variables has in each run.
#pragma once

#include "engine/runtimes/static/triage/bound_graph.h"

namespace srgen {

struct Local {
  jit::Value* value;
  Values by_run;

  // An op may give None for a tensor that it was not asked for.
  bool is_tensor() const {
    return value->type()->cast<c10::TensorType>() &&
           std::all_of(by_run.begin(), by_run.end(), std::mem_fn(&IValue::isTensor));
  }
  const Tensor& tensor(size_t run = 0) const { return by_run[run].toTensor(); }
};

// An argument of a node that may yet be refused, so nothing of it is in the graph.
struct Operand {
  Values by_run;
  jit::Value* earlier = nullptr;  // else it becomes a constant or an input
  std::vector<Operand> items{};   // for a list that the graph builds
  bool is_derived = false;  // from other arguments, as indices are, so no later node may touch it

  static Operand of(const Local& local) { return {local.by_run, local.value}; }
};

// Whether the values are alike in type and dtype, and perhaps in sizes, in each run.
bool have_same_types(const Values& one, const Values& other);
bool have_same_sizes(const Values& one, const Values& other);

class GraphBuilder {
 public:
  using Filter = std::function<bool(const Local&)>;
  // From one run's arguments to its results.
  using Call = std::function<Values(const Values& arguments, size_t run)>;

  GraphBuilder(Random random, const Backend& backend);

  Random random;
  const Backend& backend;
  const std::shared_ptr<jit::Graph> graph = std::make_shared<jit::Graph>();
  std::vector<Sizes> sizes;   // what each run's fresh tensors start from
  std::vector<Local> locals;  // those in scope, the latest last
  bool has_random_op = false;

  size_t run_count() const { return sizes.size(); }
  bool chance(double probability) { return random.unit() < probability; }
  template <class Items>
  const auto& one_of(const Items& items) {
    return items[random.below(items.size())];
  }
  // One in scope, or null. Recent ones are likelier, which makes chains.
  const Local* pick(const Filter& filter);
  Values each_run(const std::function<IValue(size_t run)>& value);
  Values fresh_tensors(int rank);

  // Makes the call in every run, if copies show that it gives results worth going on with.
  // Gives each result's values by run.
  std::optional<std::vector<Values>> try_call(const std::vector<Operand>& operands,
                                              const Call& call, bool writes);
  jit::Value* place(const Operand& operand, const c10::TypePtr& type);
  jit::Value* add_input(const Values& by_run, const c10::TypePtr& type);

  BoundGraph finish(const std::vector<jit::Value*>& results);

 private:
  std::vector<Run> runs_;
};

}  // namespace srgen
