#include "engine/runtimes/static/drawing/motifs.h"

#include "engine/inputs/progress.h"
#include "engine/inputs/rejection.h"
#include "engine/program/graphs.h"

namespace srgen {

struct Motifs::Motif {
  std::shared_ptr<jit::Graph> graph;
  std::shared_ptr<Executor> interpreter{};
  std::vector<std::string> computing_ops{};
  size_t op_count = 0;
  bool writes = false;
};

namespace {

constexpr char kMotifSource[] =
#include "engine/runtimes/static/drawing/motifs.inc"
    ;

bool computes(const c10::FunctionSchema& schema) {
  if (schema.returns().empty() || !schema.returns()[0].type()->cast<c10::TensorType>())
    return false;
  return !schema.returns()[0].alias_info() || is_written(schema.returns()[0]);
}

Motifs::Motif motif_of(jit::Function& function) {
  Motifs::Motif motif{jit::toGraphFunction(function).graph()->copy()};
  jit::Graph& graph = *motif.graph;
  if (!function.name().starts_with("pack_")) {
    const std::vector<jit::Value*> results = returned_by(graph);
    jit::Node* last = graph.outputs()[0]->node();
    graph.eraseOutput(0);
    for (jit::Value* result : results) {
      if (!result->mustBeNone()) graph.registerOutput(result);
    }
    if (last->kind() == c10::prim::TupleConstruct) last->destroy();
  }
  for (jit::Node* node : nodes_in(graph.block())) {
    const c10::FunctionSchema* schema = node->kind().is_aten() ? node->maybeSchema() : nullptr;
    if (!schema) continue;
    ++motif.op_count;
    motif.writes |= schema->is_mutable();
    if (computes(*schema)) motif.computing_ops.push_back(schema->name());
  }
  motif.interpreter = interpreter_executor(motif.graph);
  return motif;
}

// For a parameter that no earlier value is given to. Tensors are like the first, so that they fit.
Values fresh_values(GraphBuilder& builder, const c10::TypePtr& type, const Values& like) {
  if (type->cast<c10::TensorType>()) {
    if (like.empty()) return builder.fresh_tensors(builder.one_of(std::array{1, 2, 3, 3}));
    return builder.each_run([&](size_t run) {
      const Tensor& model = like[run].toTensor();
      return builder.backend
          .moved_here(
              draw_data({model.sizes().vec(), at::kFloat, Random(builder.random.next())}, true))
          .to(model.scalar_type());
    });
  }
  if (type->cast<c10::OptionalType>()) {
    const Values present = fresh_values(builder, type->containedType(0), like);
    return builder.each_run(
        [&](size_t run) { return builder.chance(0.5) ? present[run] : IValue(); });
  }
  if (type->containedTypes().empty()) {
    const auto draw = [&] {
      return type->cast<c10::BoolType>()
                 ? IValue(builder.chance(0.5))
                 : IValue(builder.one_of(std::array{0, 0, 1, 1, 2, -1, -2}));
    };
    const IValue steady = draw();
    const bool changes = builder.chance(0.15);
    return builder.each_run([&](size_t) { return changes ? draw() : steady; });
  }
  const Values first = fresh_values(builder, c10::TensorType::get(), like);
  const Values second = fresh_values(builder, c10::TensorType::get(), first);
  return builder.each_run([&](size_t run) -> IValue {
    if (type->cast<c10::TupleType>()) return c10::ivalue::Tuple::create(first[run], second[run]);
    if (type->cast<c10::ListType>())
      return std::vector{first[run].toTensor(), second[run].toTensor()};
    c10::Dict<std::string, Tensor> dict;
    dict.insert("a", first[run].toTensor());
    dict.insert("b", second[run].toTensor());
    return dict;
  });
}

std::vector<Operand> operands_for(const jit::Graph& graph, GraphBuilder& builder) {
  std::vector<Operand> operands;
  Values like;  // the first tensor
  for (const jit::Value* parameter : graph.inputs()) {
    const c10::TypePtr& type = parameter->type();
    const bool is_number = type->containedTypes().empty() && !type->cast<c10::TensorType>();
    const bool must_match = !like.empty() && type->cast<c10::TensorType>() && builder.chance(0.85);
    const auto fits = [&](const Local& local) {
      return local.value->type()->isSubtypeOf(*type) &&
             (!must_match || have_same_sizes(local.by_run, like));
    };
    const Local* local = builder.chance(is_number ? 0.2 : 0.9) ? builder.pick(fits) : nullptr;
    operands.push_back(local ? Operand::of(*local) : Operand{fresh_values(builder, type, like)});
    const Values& chosen = operands.back().by_run;
    const auto has_tensor = [](const IValue& one) { return !tensors_in(one).empty(); };
    if (like.empty() && std::all_of(chosen.begin(), chosen.end(), has_tensor)) {
      like = builder.each_run([&](size_t run) { return tensors_in(chosen[run])[0]; });
    }
  }
  return operands;
}

}  // namespace

const std::vector<Motifs::Motif>& Motifs::all() {
  static const std::vector<Motif> kMotifs = [] {
    const jit::CompilationUnit unit(kMotifSource);
    std::vector<Motif> motifs;
    for (jit::Function* function : unit.get_functions()) motifs.push_back(motif_of(*function));
    return motifs;
  }();
  return kMotifs;
}

Motifs::Motifs(const std::function<bool(const std::string&)>& is_wanted) {
  for (const Motif& motif : all()) {
    if (std::all_of(motif.computing_ops.begin(), motif.computing_ops.end(), is_wanted))
      wanted_.push_back(&motif);
  }
}

std::optional<size_t> Motifs::add_to(GraphBuilder& builder, size_t room) const {
  const Motif& motif = *builder.one_of(wanted_);
  if (motif.op_count > room) return {};
  const std::vector<Operand> operands = operands_for(*motif.graph, builder);
  const auto call = [&](const Values& arguments, size_t) {
    announce(arguments);
    motif.interpreter->bind(arguments);
    call_reference([&] { motif.interpreter->invoke(); });
    return motif.interpreter->take_results();
  };
  const auto results = builder.try_call(operands, call, motif.writes);
  if (!results) return {};
  std::vector<jit::Value*> inputs;
  for (size_t i = 0; i < operands.size(); ++i) {
    inputs.push_back(builder.place(operands[i], motif.graph->inputs()[i]->type()));
  }
  const std::vector<jit::Value*> outputs = jit::insertGraph(*builder.graph, *motif.graph, inputs);
  for (size_t i = 0; i < outputs.size(); ++i) builder.locals.push_back({outputs[i], (*results)[i]});
  return motif.op_count;
}

}  // namespace srgen
