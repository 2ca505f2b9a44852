#include "engine/runtimes/static/wiring.h"

#include "engine/values/compare.h"

namespace srgen {
namespace {

const Run& first_unbroken(const std::vector<Run>& runs) {
  const auto found = std::ranges::find(runs, false, &Run::is_broken);
  return found == runs.end() ? runs.front() : *found;
}

}  // namespace

Wiring::Wiring(const Program& program, GraphStyle style, const std::vector<Run>& runs)
    : program_(program), first_run_(first_unbroken(runs)), sample_(first_run_.inputs) {
  const auto in_every_run = [&](auto holds) {
    return std::all_of(runs.begin(), runs.end(), holds);
  };
  for (size_t i = 0; i < sample_.size(); ++i) {
    const IValue& value = sample_[i];
    const bool has_tensors = value.isTensor() || !tensors_in(value).empty();
    Source source = Source::kInput;
    // The caller would not see a program's changes to a constant, or to a list built for it.
    const bool is_changed = program.graph && (style.has_constants || style.builds_lists) &&
                            !in_every_run([&](const Run& run) {
                              return is_untouched(run.reference.arguments[i], run.inputs[i]);
                            });
    if (!is_changed && style.has_constants && !has_tensors && !value.isGenerator() &&
        !value.isCustomClass() &&
        in_every_run([&](const Run& run) { return run.inputs[i] == value; })) {
      source = Source::kConstant;
    } else if (!is_changed && style.builds_lists && value.isList() &&
               in_every_run([&](const Run& run) {
                 return run.inputs[i].isList() &&
                        run.inputs[i].toListRef().size() == value.toListRef().size();
               })) {
      source = Source::kBuiltList;
    }
    sources_.push_back(source);
  }
  // An op with only constants would be folded away.
  if (!sources_.empty() && graph_inputs(sample_).empty()) sources_[0] = Source::kInput;

  const auto& returns = program_.schema.returns();
  for (size_t i = 0; i < returns.size(); ++i) {
    consumable_.push_back(program.op && !returns[i].alias_info() &&
                          returns[i].type()->kind() == c10::TypeKind::TensorType &&
                          in_every_run([&](const Run& run) {
                            return run.is_broken || (run.reference.results[i].isTensor() &&
                                                     is_plain(run.reference.results[i].toTensor()));
                          }));
  }

  returned_ = returns.size() - (style.drops_last_result && returns.size() > 1);
  if (program.op) require_intended_overload(style == GraphStyle());
}

// The IR has no overload names: the first schema that the types fit wins.
void Wiring::require_intended_overload(bool is_plain_style) {
  const std::string intended = c10::toString(program_.schema.operator_name());
  const std::string resolved = resolved_overload();
  if (resolved == intended) return;
  types_from_values_ = true;
  if (resolved_overload() == intended) return;
  const std::string why =
      "no graph reaches it: TorchScript resolves these argument types to " + resolved;
  if (is_plain_style) throw NoGraphReachesIt(why);
  throw Untestable(why);
}

std::string Wiring::resolved_overload() const {
  const auto graph = std::make_shared<jit::Graph>();
  add_program(*graph);
  const c10::FunctionSchema* schema = graph->return_node()->prev()->maybeSchema();
  return schema ? c10::toString(schema->operator_name()) : "no overload";
}

jit::Value* Wiring::add_argument(jit::Graph& graph, size_t index) const {
  const IValue& value = sample_[index];
  if (sources_[index] == Source::kInput) {
    const bool is_specific = types_from_values_ && !value.isTensor();
    return graph.addInput()->setType(is_specific ? value.type()
                                                 : program_.arguments()[index].type());
  }
  if (sources_[index] == Source::kConstant) {
    if (const auto constant = jit::tryInsertConstant(graph, value)) return *constant;
  }
  const c10::TypePtr element = value.toList().elementType();
  std::vector<jit::Value*> items;
  for (const IValue& item : value.toListRef()) {
    items.push_back(sources_[index] == Source::kConstant ? graph.insertConstant(item)
                                                         : graph.addInput()->setType(element));
  }
  return graph.insertNode(graph.createList(element, items))->output();
}

std::vector<jit::Value*> Wiring::add_program(jit::Graph& graph) const {
  std::vector<jit::Value*> arguments;
  for (size_t i = 0; i < sample_.size(); ++i) arguments.push_back(add_argument(graph, i));
  return program_.insert_into(graph, arguments);
}

std::shared_ptr<jit::Graph> Wiring::build(const char* consumer) const {
  auto graph = std::make_shared<jit::Graph>();
  const std::vector<jit::Value*> results = add_program(*graph);
  for (size_t i = 0; i < returned_; ++i) {
    jit::Value* result = results[i];
    if (consumer && consumable_[i]) {
      jit::Node* reader = graph->insertNode(graph->create(c10::Symbol::aten(consumer), {result}));
      result = reader->output()->setType(reader->schema().returns()[0].type());
    }
    graph->registerOutput(result);
  }
  // The runtime needs a graph to return something.
  if (results.empty()) graph->registerOutput(graph->insertConstant(0));
  return graph;
}

Values Wiring::graph_inputs(const Values& arguments) const {
  Values inputs;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (sources_[i] == Source::kInput) inputs.push_back(arguments[i]);
    if (sources_[i] == Source::kBuiltList) {
      for (const IValue& item : arguments[i].toListRef()) inputs.push_back(item);
    }
  }
  return inputs;
}

Values Wiring::results_of(const IValue& graph_output) const {
  if (returned_ > 1) return graph_output.toTupleRef().elements().vec();
  return Values(returned_, graph_output);
}

}  // namespace srgen
