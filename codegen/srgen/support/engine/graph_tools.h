// What a runtime offers for graphs of several nodes.
#pragma once

#include "engine/engine.h"
#include "engine/execute/timer.h"

namespace srgen {

struct Trial;

struct GraphTools {
  // The case `draw=I` is program number I.
  std::unique_ptr<Engine> (*make_drawing_engine)(const Spec&, const Settings&);
  // Once before the workers that draw programs are forked, as they would each repeat it.
  void (*prepare_for_drawing)();

  // For `settings.model`. The timer takes the case's first run.
  std::unique_ptr<Engine> (*make_model_engine)(const Spec&, const Settings&);
  std::unique_ptr<Timer> (*make_model_timer)(const Settings&, const std::string& case_id);

  // For a program row's failure: the known fault of one op that explains it, and what more
  // can be said of it.
  std::string (*known_op_fault)(const Trial&, const Settings&, const Verdict&);
  Verdict (*triage)(const Trial&, const Settings&, const Isolation&);
};

// Those of the runtime under test. Throws std::invalid_argument if it has none.
const GraphTools& graph_tools();

}  // namespace srgen
