#include "engine/runtimes/static/entry.h"

#include <ATen/record_function.h>
#include <c10/util/ScopeExit.h>

#include <future>

#include "engine/program/graphs.h"
#include "engine/runtimes/static/as_module.h"
#include "engine/values/copy.h"

namespace srgen {
namespace {

// The output buffer exists from the second run, and so is in use when it is switched off.
constexpr size_t kRunsBeforeUnmanaging = 2;

MethodCall call_of(const jit::StaticModule& module, const Values& inputs) {
  return module.schema() ? method_call(*module.schema(), inputs) : MethodCall{inputs};
}

// There is one generator of random numbers, and TensorExpr's interpreter serves one thread. So does
// a static subgraph, which is the known fault static-subgraph-shared-by-threads.
bool must_take_turns(jit::Block* block) {
  const std::vector<jit::Node*> nodes = nodes_with_subgraphs(block);
  return std::any_of(nodes.begin(), nodes.end(), [](const jit::Node* node) {
    return node->isNondeterministic() || node->kind() == c10::prim::TensorExprDynamicGroup ||
           node->kind() == c10::prim::StaticSubgraph;
  });
}

}  // namespace

Entry::Entry(jit::StaticModule& module, const EntrySwitches& switches)
    : module_(module),
      switches_(switches),
      runtime_(switches.cached ? module.runtime() : own_runtime_.emplace(module)),
      manages_outputs_(module.opts().manage_output_tensors) {
  if (switches.threads) other_threads_runtime_.emplace(module);
}

IValue Entry::call(const Values& inputs) {
  return switches_.threads ? call_beside_another_thread(inputs) : call_observed(inputs);
}

IValue Entry::call_here(const Values& inputs) {
  MethodCall call = call_of(module_, inputs);
  const auto through = [&](auto&& entry_point) {
    return switches_.moved ? entry_point(std::move(call.positional), call.keywords)
                           : entry_point(call.positional, call.keywords);
  };
  if (!switches_.async) return switches_.cached ? through(module_) : through(runtime_);
  return through([&](auto&& positional, const auto& keywords) {
    const auto future = runtime_.runAsync(std::forward<decltype(positional)>(positional), keywords,
                                          [](const std::function<void()>& task) { task(); });
    future->wait();
    return future->value();
  });
}

// A profiler's callback makes the runtime take paths of its own, which copy each node's inputs.
IValue Entry::call_observed(const Values& inputs) {
  if (!switches_.observed) return call_here(inputs);
  static std::atomic<size_t> records;
  const size_t records_before = records;
  const auto record = [](const at::RecordFunction&) {
    ++records;
    return std::unique_ptr<at::ObserverContext>();
  };
  const at::CallbackHandle handle =
      at::addThreadLocalCallback(at::RecordFunctionCallback(record).needsInputs(true).scopes(
          {at::RecordScope::STATIC_RUNTIME_MODEL, at::RecordScope::STATIC_RUNTIME_OP}));
  const auto removal = c10::make_scope_exit([&] { at::removeCallback(handle); });
  IValue output = call_here(inputs);
  TORCH_CHECK(records > records_before, "the profiler's callback was never called");
  return output;
}

// The other runtime gets the inputs of the run before, so that whatever the two share goes wrong.
IValue Entry::call_beside_another_thread(const Values& inputs) {
  const Values others =
      std::exchange(other_threads_inputs_, replicate(inputs)).value_or(replicate(inputs));
  const bool takes_turns = must_take_turns(module_.root_block());  // it fills the nodes' caches
  auto checked = std::async(std::launch::async, [&] { return call_observed(inputs); });
  if (takes_turns) checked.wait();
  try {
    const MethodCall call = call_of(module_, others);
    (*other_threads_runtime_)(call.positional, call.keywords);
  } catch (const std::exception&) {
    // These inputs have a run of their own, which judges what they raise.
  }
  if (module_.opts().manage_output_tensors) other_threads_runtime_->deallocateOutputTensors();
  return checked.get();
}

void Entry::finish_run() {
  if (manages_outputs_) {
    runtime_.deallocateOutputTensors();
    TORCH_CHECK(runtime_.checkOutputTensorMemoryLeaks(), "a managed output was not freed");
  }
  // This also looks into every block of an If or a Loop.
  TORCH_CHECK(runtime_.check_for_memory_leak(), "a value outlived its run");
  if (++finished_runs_ == kRunsBeforeUnmanaging && switches_.unmanaged) {
    runtime_.disableManageOutputTensors();
    manages_outputs_ = false;
  }
}

void Entry::benchmark(const Values& inputs) {
  const MethodCall call = call_of(module_, inputs);
  const auto metrics = runtime_.benchmark_individual_ops({call.positional}, {call.keywords}, 1, 1);
  const size_t nodes = module_.block_info(module_.root_block()).num_nodes();
  TORCH_CHECK(metrics.total_nodes_count == nodes && metrics.time_per_node.size() == nodes,
              "benchmark_individual_ops timed ", metrics.total_nodes_count, " nodes of ", nodes);
}

}  // namespace srgen
