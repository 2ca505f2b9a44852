// `draw=I`: one of the programs that the fuzzer draws, by its number.
#include "engine/cases/axis.h"

namespace srgen {
namespace {

const struct DrawnPrograms final : Axis {
  DrawnPrograms() : Axis(0) {}

  void require_fit(const Case& test_case, const InputSpec&) const override {
    if (!test_case.get("draw").empty()) throw BadTerm("draw= is for `srgen fuzz --nodes`");
  }
} kDrawnPrograms;

}  // namespace
}  // namespace srgen
