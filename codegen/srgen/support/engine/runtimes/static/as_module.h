// A graph as the `forward` of a module, so that it can be called with keywords and defaults.
#pragma once

#include "engine/values/torch.h"

namespace srgen {

// The later half of the inputs are keywords. Those that are numbers, text or None in `sample`
// have that value as their default.
jit::Module as_module(jit::Graph& graph, const Values& sample);

struct MethodCall {
  Values positional;
  std::unordered_map<std::string, IValue> keywords{};
};

// For the schema of such a `forward`. An input that equals its default is left out.
MethodCall method_call(const c10::FunctionSchema& forward, const Values& inputs);

}  // namespace srgen
