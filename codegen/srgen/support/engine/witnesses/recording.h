// Does eager give what another build of torch gave for the same inputs?
#pragma once

#include "engine/witnesses/witness.h"

namespace srgen {

// Adds one run of the case to the op's file in that folder, if it can be recorded.
void record_case(const Trial& trial, const std::string& folder);

// One op's file.
class Recording {
 public:
  Recording(const Spec& spec, const std::string& folder);
  ~Recording();

  std::vector<std::string> case_ids() const;
  // Calls eager on the case's recorded inputs. The trial need have no runs.
  Testimony replay(const Trial& trial) const;

 private:
  struct Cases;
  std::unique_ptr<Cases> cases_;
};

}  // namespace srgen
