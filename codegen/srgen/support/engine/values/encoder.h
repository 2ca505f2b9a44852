// Any value as tuples of numbers, text and bytes, which torch.load reads whatever the dtype, layout
// or class. A tuple starts with a tag, and srgen/repro/literals.py spells each.
#pragma once

#include "engine/values/walk.h"

namespace srgen {

class Encoder {
 public:
  using Predicate = std::function<bool(const Tensor&)>;

  // Where `any_data_will_do` for a dense tensor, the number of its bytes stands in for them.
  explicit Encoder(Predicate any_data_will_do = {}) : any_data_will_do_(any_data_will_do) {}

  // Throws for an object that cannot be pickled.
  IValue encode(const IValue& value);
  IValue encode_each(const Values& values);

 private:
  IValue tagged(const char* tag, Values parts);
  IValue encode_tensor(const Tensor& tensor);
  IValue encode_special(const Tensor& tensor);

  Predicate any_data_will_do_;
  std::vector<Tensor> seen_;  // an address names a tensor or its memory, so it must not be reused
};

std::string python_name_of(at::ScalarType dtype);

}  // namespace srgen
