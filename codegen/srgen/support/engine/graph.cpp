#include "engine/graph.h"

#include "engine/values.h"

namespace srgen {

torch::jit::StaticModuleOptions options_for(Mode mode) {
  torch::jit::StaticModuleOptions options;
  options.enable_out_variant = options.optimize_memory = mode != Mode::kOutVariantsOff;
  options.manage_output_tensors = mode == Mode::kManagedOutputs;
  return options;
}

std::string kernel_kind(const torch::jit::StaticModule& module, const std::string& op_name) {
  using Kind = torch::jit::ProcessedFunction::Kind;
  for (torch::jit::Node* node : module.root_block()->nodes()) {
    if (node->kind().toQualString() != op_name) continue;
    const Kind kind =
        torch::jit::ProcessedFunction(node, module.opts().enable_out_variant, false).kind();
    return kind == Kind::kOutVariant       ? "out"
           : kind == Kind::kNativeFunction ? "native"
                                           : "fallback";
  }
  return "rewritten";
}

OpGraph::OpGraph(const Subject& subject, const Case& test_case, const std::vector<Run>& runs)
    : subject_(subject), sample_(runs.front().inputs) {
  const auto in_every_run = [&](auto holds) {
    return std::all_of(runs.begin(), runs.end(), holds);
  };
  const std::string& style = test_case.get("graph");
  TORCH_CHECK(style.empty() || style == "constants" || style == "lists" || style == "last_unused",
              "unknown graph=", style);
  for (size_t i = 0; i < sample_.size(); ++i) {
    const IValue& value = sample_[i];
    const bool has_tensors = value.isTensor() || !tensors_in(value).empty();
    Source source = Source::kInput;
    if (style == "constants" && !has_tensors && !value.isGenerator() &&
        in_every_run([&](const Run& run) { return run.inputs[i] == value; })) {
      source = Source::kConstant;
    } else if (style == "lists" && value.isList() && in_every_run([&](const Run& run) {
                 return run.inputs[i].isList() &&
                        run.inputs[i].toListRef().size() == value.toListRef().size();
               })) {
      source = Source::kBuiltList;
    }
    sources_.push_back(source);
  }
  // An op with only constants would be folded away.
  if (!sources_.empty() && graph_inputs(sample_).empty()) sources_[0] = Source::kInput;

  const auto& returns = subject.schema().returns();
  for (size_t i = 0; i < returns.size(); ++i) {
    consumable_.push_back(!returns[i].alias_info() && in_every_run([&](const Run& run) {
      return run.eager.results[i].isTensor() && is_plain(run.eager.results[i].toTensor());
    }));
  }

  returned_ = returns.size() - (style == "last_unused" && returns.size() > 1);

  // The IR has no overload names: the first schema that the types fit wins.
  const std::string intended = c10::toString(subject.schema().operator_name());
  const std::string resolved = resolved_overload();
  if (resolved == intended) return;
  types_from_values_ = true;
  if (resolved_overload() == intended) return;
  throw Untestable("no graph reaches it: TorchScript resolves these argument types to " + resolved);
}

std::string OpGraph::resolved_overload() const {
  const auto graph = std::make_shared<torch::jit::Graph>();
  const c10::FunctionSchema* schema = add_op(*graph)->maybeSchema();
  return schema ? c10::toString(schema->operator_name()) : "no overload";
}

torch::jit::Value* OpGraph::add_argument(torch::jit::Graph& graph, size_t index) const {
  const IValue& value = sample_[index];
  if (sources_[index] == Source::kInput) {
    const bool is_specific = types_from_values_ && !value.isTensor();
    return graph.addInput()->setType(is_specific ? value.type()
                                                 : subject_.arguments()[index].type());
  }
  if (sources_[index] == Source::kConstant) {
    if (const auto constant = torch::jit::tryInsertConstant(graph, value)) return *constant;
  }
  const c10::TypePtr element = value.toList().elementType();
  std::vector<torch::jit::Value*> items;
  for (const IValue& item : value.toListRef()) {
    items.push_back(sources_[index] == Source::kConstant ? graph.insertConstant(item)
                                                         : graph.addInput()->setType(element));
  }
  return graph.insertNode(graph.createList(element, items))->output();
}

torch::jit::Node* OpGraph::add_op(torch::jit::Graph& graph) const {
  std::vector<torch::jit::Value*> arguments;
  for (size_t i = 0; i < sample_.size(); ++i) arguments.push_back(add_argument(graph, i));
  const c10::FunctionSchema& schema = subject_.schema();
  torch::jit::Node* node = graph.insertNode(
      graph.create(c10::Symbol::fromQualString(schema.name()), arguments, /*num_outputs=*/0));
  for (const c10::Argument& result : schema.returns()) node->addOutput()->setType(result.type());
  return node;
}

std::shared_ptr<torch::jit::Graph> OpGraph::build(const char* consumer) const {
  auto graph = std::make_shared<torch::jit::Graph>();
  torch::jit::Node* node = add_op(*graph);
  for (size_t i = 0; i < returned_; ++i) {
    torch::jit::Value* result = node->output(i);
    if (consumer && consumable_[i]) {
      torch::jit::Node* reader =
          graph->insertNode(graph->create(c10::Symbol::aten(consumer), {result}));
      result = reader->output()->setType(reader->schema().returns()[0].type());
    }
    graph->registerOutput(result);
  }
  // The runtime needs a graph to return something.
  if (node->outputs().empty()) graph->registerOutput(graph->insertConstant(0));
  return graph;
}

Values OpGraph::graph_inputs(const Values& arguments) const {
  Values inputs;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (sources_[i] == Source::kInput) inputs.push_back(arguments[i]);
    if (sources_[i] == Source::kBuiltList) {
      for (const IValue& item : arguments[i].toListRef()) inputs.push_back(item);
    }
  }
  return inputs;
}

Values OpGraph::results_of(const IValue& graph_output) const {
  if (returned_ > 1) return graph_output.toTupleRef().elements().vec();
  return Values(returned_, graph_output);
}

}  // namespace srgen
