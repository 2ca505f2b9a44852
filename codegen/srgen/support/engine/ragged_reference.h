// What an op should make of a ragged batch, worked out with dense tensors alone.
#pragma once

#include "engine/ragged_batch.h"

namespace srgen {

// A tuple stands for a batch: it holds the components. Throws if the case has no reference.
Values dense_results(const Subject& subject, const RaggedBatch& batch);

// The results, taken apart wherever the expected ones are.
Values unbound_like(const Values& results, const Values& expected);

}  // namespace srgen
