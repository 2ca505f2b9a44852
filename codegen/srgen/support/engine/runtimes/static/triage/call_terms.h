// The case that one call of an op amounts to, so that what the tables say of an op's cases also
// holds for a node of a graph.
#pragma once

#include "engine/values/torch.h"
#include "spec/case.h"

namespace srgen {

// `node`, if there is one, adds how the arguments reach it. Looking at values is slow.
Case case_of_call(const c10::FunctionSchema& schema, c10::ArrayRef<IValue> arguments,
                  size_t run_index, const jit::Node* node, bool looks_at_values);

// `alias=undeclared` if a result that the schema calls fresh shares an operand's memory, and also
// `alias=scattered` if that result has gaps or repeats. `alias=twins` if two fresh results share
// memory with each other.
std::vector<Term> alias_terms(const c10::FunctionSchema& schema,
                              const std::vector<Tensor>& operands, c10::ArrayRef<IValue> results);

}  // namespace srgen
