// Whether a binary that a person or CTest runs has done anything.
#pragma once

#include <iostream>

#include "runner/messages.h"
#include "runner/printable.h"

namespace srgen {

class Tally {
 public:
  void add(const TestResult& result) {
    has_compared_ |= result.has_compared();
    if (result.has_bad_term()) {
      bad_term_ = result.reason;
    } else {
      has_taken_the_case_ |= !result.cases.empty();
    }
  }

  bool has_compared() const { return has_compared_; }

  // It says why, unless the status is 0.
  int exit_status() const {
    if (has_compared_) return 0;
    const bool fits_nothing = !bad_term_.empty() && !has_taken_the_case_;
    std::cerr << (fits_nothing ? printable(bad_term_) : "No case was compared.") << "\n";
    return fits_nothing ? 2 : 1;
  }

 private:
  bool has_compared_ = false;
  bool has_taken_the_case_ = false;
  std::string bad_term_;
};

}  // namespace srgen
