// Lends the engine's comparison to srgen/runtimes/models/judging.py, which runs exported models.
#include <torch/library.h>

#include "engine/values/rounding.h"

namespace srgen::exported {
namespace {

// The kind of failure and its message, or two empty strings.
std::tuple<std::string, std::string> difference(const Tensor& actual, const Tensor& expected) {
  const MaybeFinding finding = compare(actual, expected, {Comparison::kValues});
  if (!finding) return {};
  return {name_of(finding->kind), finding->message};
}

std::string agreement(const Tensor& actual, const Tensor& expected, const Tensor& precise) {
  const Agreement found = agreement_of(actual, expected, precise, {Comparison::kValues});
  if (found < Agreement::kTooUnsteady || has_errors_like_expected(actual, expected, precise))
    return "";
  return found == Agreement::kWrong ? "wrong" : "unsteady";
}

// Whether one kernel's rounding could explain it, however little eager's own has cost.
bool is_nearly_right(const Tensor& actual, const Tensor& precise) {
  return holds_floats(actual) &&
         agreement_with_float64(actual, precise, {actual.scalar_type(), /*longest=*/1}) <=
             Agreement::kRounded;
}

}  // namespace
}  // namespace srgen::exported

extern "C" void srgen_lend_the_judge() {
  using namespace srgen;
  static auto& library = *new torch::Library(torch::Library::DEF, "srgen_judge", {}, __FILE__, 0);
  library.def("difference", &exported::difference);
  library.def("agreement", &exported::agreement);
  library.def("is_nearly_right", &exported::is_nearly_right);
  library.def("differs_in_noise",
              [](const Tensor& actual, const Tensor& expected, const Tensor& precise) {
                return differs_in_noise(actual, expected, precise);
              });
  library.def("has_content", [](const Tensor& value) { return has_content(value); });
}
