// What is tested: a graph, and how to build its inputs. One op's call is the smallest.
#pragma once

#include "engine/inputs/input_spec.h"

namespace srgen {

struct Program : InputSpec {
  // One op's call has an operator and no graph, as the arguments decide how its node is typed.
  std::shared_ptr<jit::Operator> op{};
  std::shared_ptr<jit::Operator> functional{};  // that an out= form must agree with
  std::shared_ptr<jit::Graph> graph{};
  std::shared_ptr<jit::CompilationUnit> definitions{};  // the graph's types belong to it

  // Appends the program's nodes to another graph, and gives their results.
  std::vector<jit::Value*> insert_into(jit::Graph& host,
                                       c10::ArrayRef<jit::Value*> arguments) const;
};

// A name or a signature, with `aten::` if it has no namespace.
std::string qualified(const std::string& text);
// Throws Untestable if the linked torch lacks the overload or declares it differently.
Program program_of_op(const Spec& spec);
// Throws BadSource.
Program program_of_row(const Spec& spec);
// Its arguments have the names of its inputs.
Program program_of_graph(const Spec& spec, const std::shared_ptr<jit::Graph>& graph);

inline Program program_of(const Spec& spec) {
  return spec.is_op() ? program_of_op(spec) : program_of_row(spec);
}

}  // namespace srgen
