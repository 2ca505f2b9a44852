// What keeps a witness from calling eager on other arguments than a case's own.
#pragma once

#include "engine/execute/trial.h"
#include "spec/divergence.h"

namespace srgen {

// For Trial::objection_to. The entries are those that hold here; `device=meta` stands for a call of
// the meta kernel, whose entries are in the spec.
std::string objection_to(const Trial& trial, const std::vector<Divergence>& faults, const Run& run,
                         const Values& arguments, const Term& term);

}  // namespace srgen
