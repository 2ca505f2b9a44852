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
  return found == Agreement::kWrong ? "wrong" : found == Agreement::kTooUnsteady ? "unsteady" : "";
}

}  // namespace
}  // namespace srgen::exported

extern "C" void srgen_lend_the_judge() {
  using namespace srgen;
  static auto& library = *new torch::Library(torch::Library::DEF, "srgen_judge", {}, __FILE__, 0);
  library.def("difference", &exported::difference);
  library.def("agreement", &exported::agreement);
  library.def("differs_in_noise",
              [](const Tensor& actual, const Tensor& expected, const Tensor& precise) {
                return differs_in_noise(actual, expected, precise);
              });
  library.def("has_content", [](const Tensor& value) { return has_content(value); });
}
