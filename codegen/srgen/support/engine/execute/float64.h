// The same computation in float64, against which its own rounding error is measured.
#pragma once

#include <c10/core/DefaultDtype.h>

#include "engine/execute/executor.h"

namespace srgen {

// While it lives, a factory that names no dtype makes float64.
class Float64ByDefault {
 public:
  Float64ByDefault() { c10::set_default_dtype(caffe2::TypeMeta::Make<double>()); }
  Float64ByDefault(const Float64ByDefault&) = delete;
  ~Float64ByDefault() { c10::set_default_dtype(usual_); }

 private:
  const caffe2::TypeMeta usual_ = c10::get_default_dtype();
};

bool is_a_dtype(const c10::Argument& argument);
IValue widened_dtype(const IValue& dtype);

// These give nothing if the computation then throws, as where an op has no such kernel.
std::optional<Observation> graph_in_float64(jit::Graph& graph, const Run& run,
                                            const Backend& backend);
std::optional<Observation> op_in_float64(const Program& program, const Run& run,
                                         const Backend& backend);
// The node must have a schema. The arguments stay as they are.
std::optional<Values> node_in_float64(const jit::Node* node, const Values& arguments);

}  // namespace srgen
