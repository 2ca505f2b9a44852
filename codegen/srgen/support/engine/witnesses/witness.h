// A witness is one file of this folder: another way to get an op's answer from eager.
#pragma once

#include "engine/checks/check.h"

namespace srgen {

// With neither, the witness agrees.
struct Testimony {
  MaybeFinding finding{};
  std::string abstention{};
  std::string inputs{};  // as text, if the finding is about others than the run's
};

// A witness may throw this from anywhere, in place of returning it.
struct Abstention {
  std::string why;
};

struct Witness {
  // They are heard in order of place, about a dense case of one op.
  Witness(const char* name, int place, Testimony (*testify)(const Evidence&));
};

// Whether a case's witnesses hear of this run. The others would only repeat it.
bool is_witnessed(const Trial& trial, size_t run_index);

// Eager's results for other arguments, which amount to the case with one more term. Abstains if
// eager refuses them, a row calls them undefined, or they would meet a known fault.
Values eager_on(const Evidence& evidence, const Values& arguments, const Term& term);

// Abstains unless a copy of the inputs must give the same, and no other form's test asks about it.
void require_a_call_of_its_own(const Evidence& evidence);
void require_no_random_numbers(const Evidence& evidence);

// A tensor is changed on the CPU, so that a device needs no kernel for that. Those of `fixed`
// arguments stay as they are.
Values with_inputs_changed(const Trial& trial, Values arguments,
                           const std::function<Tensor(const Tensor&)>& change);

}  // namespace srgen
