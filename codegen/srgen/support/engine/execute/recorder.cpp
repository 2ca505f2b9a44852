#include "engine/execute/recorder.h"

#include <torch/csrc/jit/passes/remove_mutation.h>

#include "engine/inputs/input_spec.h"
#include "engine/program/graphs.h"
#include "engine/values/walk.h"

namespace srgen {
namespace {

// An op with side effects makes its tensors wildcards, which the planner does not manage. So one
// pure op reads the tensor, and another keeps that from being dead code.
void register_recording_ops() {
  [[maybe_unused]] static const bool kRegistered = [] {
    const auto record = [](jit::Stack& stack) {
      const Tensor tensor = jit::pop(stack).toTensor();
      auto* records = reinterpret_cast<std::deque<Tensor>*>(stack.back().toInt());
      records->push_back(holds_floats(tensor) ? tensor.clone() : Tensor());
    };
    jit::registerOperator(jit::Operator("srgen::record(int records, Tensor value) -> int", record,
                                        c10::AliasAnalysisKind::FROM_SCHEMA));
    jit::registerOperator(jit::Operator(
        "srgen::keep(int token) -> ()", [](jit::Stack& stack) { stack.pop_back(); },
        c10::AliasAnalysisKind::CONSERVATIVE));
    return true;
  }();
}

bool is_computed_tensor(const jit::Value* value) {
  const c10::FunctionSchema* schema = value->node()->maybeSchema();
  if (!schema || schema->is_vararg() || value->offset() >= schema->returns().size()) return false;
  const c10::Argument& declared = schema->returns()[value->offset()];
  return declared.type()->cast<c10::TensorType>() &&
         (!declared.alias_info() || is_written(declared));
}

}  // namespace

Recorder::Recorder(jit::Graph& graph) : copy_(graph.copy()) {
  register_recording_ops();
  // A record between a tensor's making and a write to it would keep this pass from the write, and
  // the runtime from its functional kernel. A node that it replaces hands on its source range.
  const std::vector<jit::Node*> originals = nodes_in(graph.block());
  size_t number = 0;
  for (jit::Node* node : nodes_in(copy_->block())) node->setSourceRange({nullptr, ++number, 0});
  jit::RemoveTensorMutation(copy_);
  for (jit::Node* node : nodes_in(copy_->block())) {
    number = node->sourceRange().start();
    for (jit::Value* value : node->outputs()) {
      if (number == 0 || !is_computed_tensor(value)) continue;
      const jit::WithInsertPoint after(node->next());
      const auto records = &records_[originals[number - 1]->output(value->offset())];
      jit::Value* address = copy_->insertConstant(reinterpret_cast<int64_t>(records));
      jit::Node* record = copy_->insertNode(
          copy_->create(c10::Symbol::fromQualString("srgen::record"), {address, value}));
      jit::Value* token = record->output()->setType(c10::IntType::get());
      copy_->insertNode(copy_->create(c10::Symbol::fromQualString("srgen::keep"), {token}, 0));
    }
  }
}

void Recorder::clear() {
  for (auto& entry : records_) entry.second.clear();
}

Tensor Recorder::take(const jit::Value* value) {
  const auto found = records_.find(value);
  if (found == records_.end() || found->second.empty()) return {};
  const Tensor earliest = found->second.front();
  found->second.pop_front();
  return earliest;
}

}  // namespace srgen
