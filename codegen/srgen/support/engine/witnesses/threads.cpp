// Does eager give the same on one thread?
#include "engine/witnesses/one_thread.h"
#include "engine/witnesses/weighing.h"

namespace srgen {
namespace {

const Witness kThreads("threads", 40, [](const Evidence& evidence) {
  if (at::get_num_threads() == 1 || !evidence.trial.backend.device().is_cpu())
    throw Abstention{"no case runs it on several threads"};
  require_a_call_of_its_own(evidence);
  const auto on_one_thread = [&](const Values& arguments) {
    const OneThread one_thread;
    return eager_on(evidence, arguments, {"threads", "", "1"});
  };
  return weigh(evidence, Kind::threads_values, "the result on two threads",
               {"the one on one thread", on_one_thread});
});

}  // namespace
}  // namespace srgen
