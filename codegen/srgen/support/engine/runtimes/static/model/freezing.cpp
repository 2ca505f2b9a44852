#include "engine/runtimes/static/model/freezing.h"

#include <torch/csrc/jit/passes/inliner.h>
#include <torch/csrc/jit/python/update_graph_executor_opt.h>

#include "engine/values/print.h"

namespace srgen {
namespace {

MaybeFinding compare_with_saved(const Observation& frozen, const Observation& saved,
                                const Program& program) {
  if (const MaybeFinding finding = compare_results(program.spec, frozen.results, saved.results))
    return finding;
  const size_t first = frozen.arguments.size() - saved.arguments.size();
  for (size_t i = 0; i < saved.arguments.size(); ++i) {
    if (const MaybeFinding finding =
            compare(frozen.arguments[first + i], saved.arguments[i], {Comparison::kValues})) {
      return located("argument " + program.arguments()[first + i].name(), finding);
    }
  }
  return {};
}

}  // namespace

std::shared_ptr<jit::Graph> graph_as_saved(const jit::Module& module) {
  // Inlining would otherwise take each callee as TorchScript's first passes leave it.
  const bool was_on = jit::getGraphExecutorOptimize();
  jit::setGraphExecutorOptimize(false);
  const auto graph = module.get_method("forward").graph()->copy();
  jit::Inline(*graph);
  jit::setGraphExecutorOptimize(was_on);
  return graph;
}

MaybeFinding check_freezing(const BoundGraph& frozen, const std::vector<Observation>& as_saved,
                            const GraphContext& context) {
  const Program program = program_of_graph(context.spec, frozen.graph);
  const auto interpreter = interpreter_executor(frozen.graph);
  for (size_t i = 0; i < as_saved.size(); ++i) {
    MaybeFinding finding;
    try {
      finding = compare_with_saved(interpreter->observe(frozen.runs.at(i), context.backend),
                                   as_saved[i], program);
    } catch (const std::exception& error) {
      finding = Finding{Kind::error, "throws: " + message_of(error)};
    }
    if (!finding) continue;
    return Finding{Kind::freezing,
                   c10::str("freezing, which the runtime does first, changes the model: run ",
                            i + 1, " of ", as_saved.size(), ": ", finding->message)};
  }
  return {};
}

}  // namespace srgen
