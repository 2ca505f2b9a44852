// An axis is one file of this folder: the terms that it offers for a program, and how they are
// applied (the methods of Variation). Its line of axes.def says which terms are valid.
#pragma once

#include "engine/inputs/evaluator.h"
#include "spec/errors.h"
#include "spec/terms.h"

namespace srgen {

using Labels = std::vector<std::string>;

// One-at-a-time variations stop after this many tensors; an RNN cell has a dozen.
inline constexpr size_t kTensorsVariedAlone = 4;

// One run's inputs and, for a base case, the terms that can make a difference to it.
class Offer {
 public:
  Offer(const InputSpec& input_spec, const Values& inputs, const Usage& usage);

  const InputSpec& input_spec;
  const Values& inputs;
  const Usage& usage;
  std::vector<size_t> tensor_arguments;  // the varied ones

  const std::string& name_of(size_t index) const { return input_spec.arguments()[index].name(); }
  bool is_varied(size_t index) const;
  // Those of one argument.
  std::vector<Tensor> tensors_of(const std::string& name) const;
  void add(const char* axis, const std::string& target, const Labels& values);
  void add_mix(const Labels& terms) { ids_.push_back(joined(terms, ",")); }
  const Labels& ids() const { return ids_; }

 private:
  Labels ids_;
};

class Axis : public Variation {
 public:
  // Terms are listed and applied in order of place.
  explicit Axis(int place);

  virtual void offer(Offer&) const {}
  // For one out= argument. The offer's inputs hold buffers like the functional form's results.
  virtual void offer_for_buffer(Offer&, size_t /*index*/) const {}
  // Throws BadTerm if a term of this axis names something that the program does not have.
  virtual void require_fit(const Case&, const InputSpec&) const {}
  // False if the term is this axis's, and the run that `made` describes shows nothing of it.
  // Throws BadTerm for a misfit that only the inputs reveal.
  virtual bool has_effect(const Term&, const Offer& /*made*/) const { return true; }
};

// Throws BadTerm unless the term's target, if it has one, is an argument that can hold tensors.
void require_tensor_target(const Term& term, const InputSpec& input_spec);
bool has_effect(const Term& term, const Offer& made);

const Variations& every_axis();
void require_fit(const Case& test_case, const InputSpec& input_spec);
// The ids of the program's one-term variations.
Labels offered_terms(const InputSpec& input_spec, const Values& base_inputs, const Usage& usage);
// The same for its buffers, given inputs that hold one like each result.
Labels offered_buffer_terms(const InputSpec& input_spec, const Values& inputs, const Usage& usage);

}  // namespace srgen
