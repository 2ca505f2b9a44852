// What the checks of a case have let through for rounding's sake. The first of each kind stands.
#pragma once

#include "spec/verdict.h"

namespace srgen {

struct Leniency {
  std::string allowance{};     // why a value past the usual tolerance passes
  std::string not_compared{};  // then the case cannot pass, though a later check may fail it

  void allow(const std::string& why, const Finding& difference) {
    if (allowance.empty()) allowance = why + ", though " + difference.message;
  }

  void give_up(const Finding& difference,
               const std::string& why =
                   "against float64, the reference itself is too unsteady to judge by") {
    if (not_compared.empty())
      not_compared = "not compared: " + why + ", where " + difference.message;
  }
};

}  // namespace srgen
