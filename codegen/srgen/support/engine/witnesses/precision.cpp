// Does eager give the same in float64, complex128 or int64, rounded back?
#include "engine/witnesses/weighing.h"

namespace srgen {
namespace {

const Witness kPrecision("precision", 30, [](const Evidence& evidence) {
  require_a_call_of_its_own(evidence);
  return weigh_against_wider_dtypes(evidence);
});

}  // namespace
}  // namespace srgen
