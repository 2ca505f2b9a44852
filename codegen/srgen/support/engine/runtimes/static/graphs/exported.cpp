// The one symbol by which the support library reaches this one.
#include "engine/graph_tools.h"
#include "engine/program/graphs.h"
#include "engine/runtimes/static/drawing/motifs.h"
#include "engine/runtimes/static/graphs/graph_engine.h"
#include "engine/runtimes/static/model/model_timer.h"

namespace srgen {
namespace {

std::string known_op_fault_in(const Trial& trial, const Settings& settings,
                              const Verdict& verdict) {
  const BoundGraph bound = bound_graph_of(trial);
  inline_forks(*bound.graph);  // so that the calls in their tasks are seen
  return known_op_fault(bound, verdict, {trial.spec(), trial.test_case, settings});
}

Verdict triage_of(const Trial& trial, const Settings& settings, const Isolation& isolation) {
  const BoundGraph bound = bound_graph_of(trial);
  // An isolated process inherits the pool of threads for forks, but none of its threads.
  reject_unless(inline_forks(*bound.graph), "a graph that keeps a future cannot be shrunk");
  return triage(bound, {trial.spec(), trial.test_case, settings},
                {isolation, /*wants_reduction=*/false});
}

}  // namespace

extern "C" const GraphTools srgen_graph_tools{.make_drawing_engine = make_drawing_engine,
                                              .prepare_for_drawing = [] { Motifs::all(); },
                                              .make_model_engine = make_model_engine,
                                              .make_model_timer = make_model_timer,
                                              .known_op_fault = known_op_fault_in,
                                              .triage = triage_of};

}  // namespace srgen
