// One call of a program, as a known fault's trigger, symptom and cure see it.
#pragma once

#include "engine/inputs/evaluator.h"

namespace srgen {

struct Call {
  const InputSpec& input_spec;
  const Values& arguments;
  const Values& results;  // the right ones

  // A table expression of the arguments. Nothing if it has no value for them.
  std::optional<IValue> evaluate(const Node& expression) const;
  // The positions of the arguments that a word names, as `strided_input(input)` does. A word that
  // names none is about all inputs, or about all buffers.
  std::vector<size_t> inputs_of(const Node& word) const { return named_by(word, false); }
  std::vector<size_t> buffers_of(const Node& word) const { return named_by(word, true); }
  std::vector<Tensor> plain_tensors_at(const std::vector<size_t>& positions) const;
  // Those of the inputs that are a Scalar or a list of them.
  std::vector<size_t> numbers_of(const Node& word) const;
  // Whether the dtype of some input cannot hold this number.
  bool is_out_of_range(const IValue& number) const;
  // The right result for an out= argument.
  const IValue& result_for(size_t buffer) const;

 private:
  std::vector<size_t> named_by(const Node& word, bool are_buffers) const;
};

}  // namespace srgen
