// How to build a program's inputs: its arguments, and their rows.
#pragma once

#include "engine/values/torch.h"
#include "spec/spec.h"

namespace srgen {

struct InputSpec {
  const Spec& spec;
  c10::FunctionSchema schema;

  const std::vector<c10::Argument>& arguments() const { return schema.arguments(); }
  std::optional<int> index_of(const std::string& name) const {
    return schema.argumentIndexWithName(name);
  }
  const c10::Argument* find_argument(const std::string& name) const {
    const auto index = index_of(name);
    return index ? &arguments()[*index] : nullptr;
  }
};

inline bool is_pointwise(const InputSpec& input_spec) {
  const auto op = c10::Dispatcher::singleton().findSchema(input_spec.schema.operator_name());
  return op && op->hasTag(at::Tag::pointwise);
}

inline bool is_written(const c10::Argument& argument) {
  const c10::AliasInfo* alias = argument.alias_info();
  return alias && (alias->isWrite() ||
                   (!alias->containedTypes().empty() && alias->containedTypes()[0].isWrite()));
}

}  // namespace srgen
