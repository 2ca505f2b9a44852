#include "engine/attempt.h"

#include "engine/execute/trial.h"
#include "engine/inputs/progress.h"
#include "engine/values/print.h"

namespace srgen {

Verdict attempt(const Backend& backend, const std::function<const c10::FunctionSchema*()>& schema,
                const std::function<Verdict()>& work) {
  enter(Phase::kReference);
  backend.set_garbage(Garbage::kForReference);
  try {
    backend.open();
    return work();
  } catch (const Untestable& why) {
    return {
        .state = Verdict::kUntestable, .message = why.what(), .unimplemented = why.unimplemented};
  } catch (const BadSource& why) {
    return {Verdict::kBadSource, why.what()};
  } catch (const BadTerm& why) {
    return {Verdict::kBadTerm, why.what()};
  } catch (const BadRow& why) {
    return {Verdict::kFailed, why.what(), Kind::bad_row};
  } catch (const Rejection& why) {
    return {Verdict::kRejected, why.what()};
  } catch (const Declined& why) {
    return {Verdict::kDeclined, why.what()};
  } catch (const ReplayEnd& end) {
    if (!end.callee)
      return {.inputs = schema() ? describe_arguments(*schema(), end.arguments)
                                 : describe(generic_list(end.arguments)) + "\n"};
    return {.inputs = c10::str("in a call of ", end.callee->operator_name(), "\n",
                               describe_arguments(*end.callee, end.arguments))};
  } catch (const std::exception& error) {
    return {Verdict::kFailed, message_of(error), Kind::internal};
  }
}

}  // namespace srgen
