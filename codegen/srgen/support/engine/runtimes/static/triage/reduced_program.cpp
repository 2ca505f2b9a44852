#include "engine/runtimes/static/triage/reduced_program.h"

#include <torch/csrc/jit/api/function_impl.h>
#include <torch/csrc/jit/serialization/pickle.h>
#include <torch/csrc/jit/serialization/python_print.h>

#include "engine/inputs/data.h"
#include "engine/program/graphs.h"
#include "engine/program/script.h"
#include "engine/values/copy.h"
#include "engine/values/encoder.h"

namespace srgen {
namespace {

constexpr size_t kMostFloatsKept = 64;  // of one tensor; a table's expression has a limit

bool is_free(const Tensor& tensor) { return holds_floats(tensor) && tensor.itemsize() > 1; }

size_t elements_under(const Tensor& tensor) {
  return tensor.storage().nbytes() / tensor.itemsize();
}

IValue with_free_data_redrawn(const IValue& value, Random& random) {
  return map_tensors(value, [&](const Tensor& tensor) {
    if (!is_free(tensor)) return tensor;
    const Tensor copy = replicate({tensor})[0].toTensor();
    const int64_t length = static_cast<int64_t>(elements_under(copy));
    const Tensor drawn = draw_data({{length}, copy.scalar_type(), Random(random.next())}, true);
    if (length > 0) {
      storage_bytes(copy).narrow(0, 0, drawn.nbytes()).view(copy.scalar_type()).copy_(drawn);
    }
    return copy;
  });
}

// A constant tensor has no spelling in source.
void lift_tensor_constants(BoundGraph& bound) {
  for (jit::Node* node : bound.nodes()) {
    if (node->kind() != c10::prim::Constant) continue;
    const std::optional<IValue> value = jit::toIValue(node->output());
    if (!value || tensors_in(*value).empty()) continue;
    node->output()->replaceAllUsesWith(bound.graph->addInput()->setType(node->output()->type()));
    node->destroy();
    for (Run& run : bound.runs) run.inputs.push_back(*value);
  }
}

void name_values(jit::Graph& graph) {
  for (jit::Node* node : nodes_in(graph.block())) {
    for (jit::Value* result : node->outputs())
      result->setDebugName("")->setType(c10::unshapedType(result->type()));
    for (jit::Block* block : node->blocks()) {
      for (jit::Value* parameter : block->inputs()) parameter->setDebugName("");
    }
  }
  for (jit::Value* input : graph.inputs()) input->setDebugName("");
  for (jit::Value* input : graph.inputs()) {
    input->setType(c10::unshapedType(input->type()))->setDebugName(name_for_input(input));
  }
}

std::string source_of(const std::shared_ptr<jit::Graph>& graph) {
  const jit::GraphFunction function("forward", graph->copy(), nullptr);
  Values constants;
  jit::PrintDepsTable classes;
  jit::PythonPrint printer(constants, classes);
  printer.printFunction(function);
  return printer.str();
}

// The compiler simplifies as it goes, so its graph may be another that does not fail.
bool fails_when_compiled(const std::string& source, const BoundGraph& bound,
                         const StillFails& still_fails) {
  try {
    const Script script = compile_script(source);
    return still_fails({script.graph, bound.runs}).has_value();
  } catch (const BadSource&) {
    return false;
  }
}

bool fails_on_any_data(const BoundGraph& bound, const StillFails& still_fails) {
  for (const uint64_t seed : {1, 2, 3}) {
    Random random(seed);
    BoundGraph redrawn = bound;
    for (Run& run : redrawn.runs) {
      for (IValue& input : run.inputs) input = with_free_data_redrawn(input, random);
    }
    if (!still_fails(redrawn)) return false;
  }
  return true;
}

std::string encoded_runs(const BoundGraph& bound, bool is_any_data) {
  Encoder encoder([&](const Tensor& tensor) {
    return is_free(tensor) && (is_any_data || elements_under(tensor) > kMostFloatsKept);
  });
  Values runs;
  try {
    for (const Run& run : bound.runs) runs.push_back(encoder.encode_each(run.inputs));
  } catch (const c10::Error&) {
    return "";
  }
  std::string hex;
  for (const unsigned char byte : jit::pickle_save(c10::ivalue::Tuple::create(runs))) {
    for (const int digit : {byte / 16, byte % 16}) hex += "0123456789abcdef"[digit];
  }
  return hex;
}

std::string kinds_of_nodes(const BoundGraph& bound) {
  std::set<std::string> kinds;
  for (const jit::Node* node : bound.nodes()) {
    if (node->kind() != c10::prim::Constant) kinds.insert(node->kind().toUnqualString());
  }
  return joined({kinds.begin(), kinds.end()}, " ");
}

}  // namespace

ReducedProgram reduced_program_of(const Failure& failure, const StillFails& still_fails,
                                  const GraphContext& context) {
  BoundGraph bound = failure.bound.copy();
  lift_tensor_constants(bound);
  name_values(*bound.graph);
  ReducedProgram reduced;
  reduced.nodes = kinds_of_nodes(bound);
  reduced.owner =
      context.is_changed_by_torchscript(bound) ? "torchscript" : owner_of(failure.verdict.kind);
  reduced.source = source_of(bound.graph);
  if (!fails_when_compiled(reduced.source, bound, still_fails))
    reduced.ir = bound.graph->toString(false);
  for (const jit::Value* input : bound.graph->inputs())
    reduced.arguments.push_back(input->debugName());
  reduced.runs = encoded_runs(bound, fails_on_any_data(bound, still_fails));
  return reduced;
}

}  // namespace srgen
