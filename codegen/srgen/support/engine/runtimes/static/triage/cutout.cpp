#include "engine/runtimes/static/triage/cutout.h"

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
void lift_tensor_constants(Snippet& snippet) {
  for (jit::Node* node : snippet.nodes()) {
    if (node->kind() != c10::prim::Constant) continue;
    const std::optional<IValue> value = jit::toIValue(node->output());
    if (!value || tensors_in(*value).empty()) continue;
    node->output()->replaceAllUsesWith(snippet.graph->addInput()->setType(node->output()->type()));
    node->destroy();
    for (Run& run : snippet.runs) run.inputs.push_back(*value);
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
bool fails_when_compiled(const std::string& source, const Snippet& snippet,
                         const StillFails& still_fails) {
  try {
    const Script script = compile_script(source);
    return still_fails({script.graph, snippet.runs}).has_value();
  } catch (const BadSource&) {
    return false;
  }
}

bool fails_on_any_data(const Snippet& snippet, const StillFails& still_fails) {
  for (const uint64_t seed : {1, 2, 3}) {
    Random random(seed);
    Snippet redrawn = snippet;
    for (Run& run : redrawn.runs) {
      for (IValue& input : run.inputs) input = with_free_data_redrawn(input, random);
    }
    if (!still_fails(redrawn)) return false;
  }
  return true;
}

std::string encoded_runs(const Snippet& snippet, bool is_any_data) {
  Encoder encoder([&](const Tensor& tensor) {
    return is_free(tensor) && (is_any_data || elements_under(tensor) > kMostFloatsKept);
  });
  Values runs;
  try {
    for (const Run& run : snippet.runs) runs.push_back(encoder.encode_each(run.inputs));
  } catch (const c10::Error&) {
    return "";
  }
  std::string hex;
  for (const unsigned char byte : jit::pickle_save(c10::ivalue::Tuple::create(runs))) {
    for (const int digit : {byte / 16, byte % 16}) hex += "0123456789abcdef"[digit];
  }
  return hex;
}

std::string kinds_of_nodes(const Snippet& snippet) {
  std::set<std::string> kinds;
  for (const jit::Node* node : snippet.nodes()) {
    if (node->kind() != c10::prim::Constant) kinds.insert(node->kind().toUnqualString());
  }
  return joined({kinds.begin(), kinds.end()}, " ");
}

}  // namespace

Cutout cutout_of(const Failure& failure, const StillFails& still_fails, const Stage& stage) {
  Snippet snippet = failure.snippet.copy();
  lift_tensor_constants(snippet);
  name_values(*snippet.graph);
  Cutout cutout;
  cutout.nodes = kinds_of_nodes(snippet);
  cutout.owner =
      stage.is_changed_by_torchscript(snippet) ? "torchscript" : owner_of(failure.verdict.kind);
  cutout.source = source_of(snippet.graph);
  if (!fails_when_compiled(cutout.source, snippet, still_fails))
    cutout.ir = snippet.graph->toString(false);
  for (const jit::Value* input : snippet.graph->inputs())
    cutout.arguments.push_back(input->debugName());
  cutout.runs = encoded_runs(snippet, fails_on_any_data(snippet, still_fails));
  return cutout;
}

}  // namespace srgen
