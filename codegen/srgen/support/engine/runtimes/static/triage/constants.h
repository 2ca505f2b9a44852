// Are a graph's constants, such as a model's weights, as they were? The reference shares them.
#pragma once

#include "engine/values/torch.h"

namespace srgen {

class Constants {
 public:
  explicit Constants(jit::Graph& graph);

  // For those that the reference itself writes, as batch_norm does in training.
  void forget_the_changed();
  // Its dtype and shape, or "".
  std::string first_changed() const;

 private:
  std::vector<std::pair<Tensor, size_t>> hashes_;  // a copy would double the memory
};

}  // namespace srgen
