// The inputs of one run of a program, and its right answer.
#pragma once

#include "engine/inputs/evaluator.h"

namespace srgen {

// One call: what came back, and the arguments as it left them.
struct Observation {
  Values results;
  Values arguments;
  bool raised = false;  // as the row's `raises` or a broken input allows; then there are no results
  std::string error{};  // what was raised
  // For a graph: what the interpreter gives when each node rounds as it did in this call.
  mutable std::shared_ptr<Observation> retraced{};
};

struct Run {
  Values inputs;      // never handed to an executor: each call gets a replica
  uint64_t seed = 0;  // of torch's generator, for random ops
  Observation reference{};
  std::optional<RunParameters> parameters{};        // for evaluating more of the row later
  std::optional<Values> functional_results{};       // for an out= form
  std::string resize_error{};                       // set if the out= form refused an empty buffer
  std::optional<Values> by_component{};             // for a ragged batch: the dense op's results
  mutable std::optional<Observation> in_float64{};  // the reference, once it is needed
  std::optional<Usage> usage{};                     // of the rows, if they built the inputs
  bool is_broken = false;                           // by an `invalid` term
};

}  // namespace srgen
