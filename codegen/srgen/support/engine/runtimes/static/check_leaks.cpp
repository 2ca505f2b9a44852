// Has the executor let go of the run?
#include "engine/checks/check.h"
#include "engine/values/print.h"

namespace srgen {
namespace {

MaybeFinding check_leaks(const Evidence& evidence) {
  try {
    evidence.executor->finish_run();
    return {};
  } catch (const c10::Error& error) {
    return Finding{Kind::leak, message_of(error)};
  }
}

const Check kLeaks(Moment::kRunFinished, 10, check_leaks);

}  // namespace
}  // namespace srgen
