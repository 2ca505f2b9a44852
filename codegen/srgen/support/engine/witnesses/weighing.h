// Tells two computations that round apart from two that disagree.
#pragma once

#include "engine/witnesses/wide_op.h"

namespace srgen {

// Another computation than the run's own.
struct Opinion {
  std::string name;  // as in "that for stepped inputs"
  WideOp::Way way;
  bool takes_other_inputs = true;  // a recording does not
};

// Where the two disagree, a wider dtype says which is wrong, if they agree there.
Testimony weigh(const Evidence& evidence, Kind kind, const std::string& own_name,
                const Opinion& other);
Testimony weigh_against_wider_dtypes(const Evidence& evidence);

}  // namespace srgen
