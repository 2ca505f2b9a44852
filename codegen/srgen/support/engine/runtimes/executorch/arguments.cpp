#include "engine/runtimes/executorch/arguments.h"

namespace srgen::et {

Arguments::Arguments(const Program& program, const Values& values, MemoryPlan::Buffers& buffers,
                     Fence fence)
    : program_(program), values_(values), buffers_(buffers), fence_(fence) {
  for (size_t i = 0; i < values.size(); ++i)
    stack_.push_back(convert(program.arguments()[i], values[i]));
  stack_.push_back(result_slot());
}

Value Arguments::convert(const c10::Argument& argument, const IValue& value) {
  if (value.isNone()) return {};
  if (value.isBool()) return value.toBool();
  if (value.isInt()) return value.toInt();
  if (value.isDouble()) return value.toDouble();
  if (value.isString()) return value.toStringRef();
  if (value.isTensor()) return plan(argument, value);
  if (value.isIntList()) return value.toIntVector();
  if (value.isDoubleList()) return value.toDoubleVector();
  if (value.isBoolList()) return value.toBoolList().vec();
  if (!value.isTensorList() && !value.isOptionalTensorList())
    throw Declined(
        c10::str("ExecuTorch has no ", value.tagKind(), " to pass as ", argument.name()));
  TensorList list{{}, value.isOptionalTensorList()};
  for (const IValue& item : value.toListRef()) list.items.push_back(plan(argument, item));
  return list;
}

DenseTensor* Arguments::plan(const c10::Argument& argument, const IValue& value) {
  if (value.isNone() || !value.toTensor().defined()) return nullptr;
  const Tensor& tensor = value.toTensor();
  for (const Pair& pair : pairs_) {
    if (pair.original.is_same(tensor)) return pair.planned->dense();
  }
  PlannedTensor& planned =
      argument.is_out() ? buffers_.at(buffers_taken_++) : inputs_.emplace_back(tensor, fence_);
  pairs_.push_back({&argument, tensor, &planned});
  return planned.dense();
}

std::vector<size_t> Arguments::returned_positions() const {
  std::vector<size_t> positions;
  for (const c10::Argument& result : program_.schema.returns()) {
    for (size_t i = 0; result.alias_info() && i < values_.size(); ++i) {
      const c10::AliasInfo* alias = program_.arguments()[i].alias_info();
      if (alias && *alias == *result.alias_info()) positions.push_back(i);
    }
  }
  return positions;
}

// As in an exported program: the one buffer again, or a list of them.
Value Arguments::result_slot() const {
  const std::vector<size_t> positions = returned_positions();
  if (positions.size() < 2) return positions.empty() ? Value() : stack_[positions.front()];
  TensorList list{{}, /*has_optional_items=*/false};
  for (const size_t position : positions) {
    if (auto* tensor = std::get_if<DenseTensor*>(&stack_[position])) list.items.push_back(*tensor);
  }
  return list;
}

std::string Arguments::with_a_stray_write() const {
  for (const Pair& pair : pairs_) {
    if (pair.planned->block().has_stray_write()) return pair.argument->name();
  }
  return "";
}

void Arguments::write_back() const {
  for (const Pair& pair : pairs_) {
    if (pair.argument->is_out() || pair.planned->was_changed())
      pair.original.set_(pair.planned->content());
  }
}

Values Arguments::returned() const {
  Values results;
  for (const size_t position : returned_positions()) results.push_back(values_[position]);
  return results;
}

}  // namespace srgen::et
