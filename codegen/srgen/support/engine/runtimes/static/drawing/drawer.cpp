#include "engine/runtimes/static/drawing/drawer.h"

#include "engine/values/copy.h"

namespace srgen {
namespace {

constexpr int kDeepestBlock = 3;
constexpr int kTriesForAStatement = 12;
constexpr size_t kMostResults = 6;

// While it lives, nodes go into a block. The runs that skip the block draw it on copies, so that
// its nodes are valid for them too and its writes are not felt.
class InBlock {
 public:
  InBlock(GraphBuilder& builder, jit::Block* block, const std::function<bool(size_t run)>& enters)
      : builder_(builder), outside_(builder.locals), here_(block) {
    for (size_t run = 0; run < builder.run_count(); ++run) {
      if (enters(run)) continue;
      Values values;
      for (const Local& local : outside_) values.push_back(local.by_run[run]);
      values = replicate(values);
      for (size_t i = 0; i < values.size(); ++i) builder.locals[i].by_run[run] = values[i];
    }
  }

  ~InBlock() { builder_.locals = outside_; }

 private:
  GraphBuilder& builder_;
  const std::vector<Local> outside_;
  const jit::WithInsertPoint here_;
};

bool can_stand_for(const Local& one, const Local& other, bool in_sizes) {
  return *one.value->type() == *other.value->type() &&
         (in_sizes ? have_same_sizes : have_same_types)(one.by_run, other.by_run);
}

bool holds_tensors(const Local& local) { return !tensors_in(local.by_run).empty(); }

// The tensors that a block made and nothing reads. Most must leave it, or its nodes are dead code.
std::vector<Local> to_hand_out(GraphBuilder& builder, const jit::Block* block) {
  std::vector<Local> unread;
  for (const Local& local : builder.locals) {
    const jit::Node* maker = local.value->node();
    if (local.is_tensor() && !local.value->hasUses() && maker->owningBlock() == block &&
        maker != block->param_node() && builder.chance(0.85)) {
      unread.push_back(local);
    }
  }
  return unread;
}

// A new input that can stand where the local does.
Local input_like(GraphBuilder& builder, const Local& local) {
  const Values copies = builder.each_run(
      [&](size_t run) { return local.tensor(run).clone(at::MemoryFormat::Contiguous).fill_(1); });
  return {builder.add_input(copies, local.value->type()), copies};
}

// Mostly what nothing reads. Now and then that is left unused, or something else comes too.
std::vector<jit::Value*> results_of(GraphBuilder& builder) {
  std::vector<jit::Value*> results;
  for (auto local = builder.locals.rbegin(); local != builder.locals.rend(); ++local) {
    if (results.size() < kMostResults && builder.chance(local->value->hasUses() ? 0.06 : 0.9)) {
      results.push_back(local->value);
    }
  }
  if (results.empty() || builder.chance(0.05))
    results.push_back(builder.one_of(builder.locals).value);
  const bool are_tensors = std::all_of(results.begin(), results.end(), [](const jit::Value* one) {
    return one->type()->cast<c10::TensorType>() != nullptr;
  });
  if (!are_tensors || builder.chance(0.85)) return results;
  return {builder.graph->insertNode(builder.graph->createList(c10::TensorType::get(), results))
              ->output()};
}

}  // namespace

Drawer::Drawer(const std::vector<std::string>& ops, size_t most_ops, const Settings& settings)
    : settings_(settings),
      most_ops_(most_ops),
      ops_(ops, settings),
      motifs_([&](const std::string& name) { return ops_.has_op_named(name); }) {}

BoundGraph Drawer::draw(uint64_t index) {
  GraphBuilder builder(Random(settings_.seed).branch("program " + std::to_string(index)),
                       backend_for(settings_.device));
  builder.place({builder.fresh_tensors(builder.one_of(std::array{1, 2, 2, 3, 3, 3}))},
                c10::TensorType::get());
  room_ = most_ops_ - builder.random.below(most_ops_ / 2 + 1);
  add_statements(builder, 2 * room_, 0);
  return builder.finish(results_of(builder));
}

void Drawer::add_statements(GraphBuilder& builder, size_t count, int depth) {
  for (; count > 0 && room_ > 0; --count) {
    const double kind = builder.random.unit();
    if (kind < 0.16 && depth < kDeepestBlock) {
      kind < 0.09 ? add_if(builder, depth + 1) : add_loop(builder, depth + 1);
      continue;
    }
    for (int tries = 0; tries < kTriesForAStatement; ++tries) {
      const std::optional<size_t> added = kind < 0.55            ? motifs_.add_to(builder, room_)
                                          : ops_.add_to(builder) ? std::optional<size_t>(1)
                                                                 : std::nullopt;
      if (!added) continue;
      room_ -= *added;
      break;
    }
  }
}

void Drawer::add_if(GraphBuilder& builder, int depth) {
  const Local* earlier = builder.chance(0.5) ? builder.pick([](const Local& one) {
    return one.by_run[0].isBool() && one.value->type()->cast<c10::BoolType>();
  })
                                             : nullptr;
  const Values holds =
      earlier ? earlier->by_run : builder.each_run([&](size_t) { return builder.chance(0.5); });
  jit::Value* condition = earlier ? earlier->value : builder.add_input(holds, c10::BoolType::get());
  jit::Node* node = builder.graph->insertNode(builder.graph->create(c10::prim::If, {condition}, 0));

  std::vector<Local> when_true, results;
  {
    const InBlock in_block(builder, node->addBlock(),
                           [&](size_t run) { return holds[run].toBool(); });
    add_statements(builder, builder.random.below(4), depth);
    when_true = to_hand_out(builder, node->blocks()[0]);
    for (size_t count = builder.one_of(std::array{0, 0, 1, 1, 2}); count > 0; --count) {
      when_true.push_back(*builder.pick([](const Local&) { return true; }));
    }
  }
  {
    const InBlock in_block(builder, node->addBlock(),
                           [&](size_t run) { return !holds[run].toBool(); });
    add_statements(builder, builder.random.below(3), depth);
    const auto yield = [&](const Local& one, const Local& other) {
      node->blocks()[0]->registerOutput(one.value);
      node->blocks()[1]->registerOutput(other.value);
      results.push_back(
          {node->addOutput()->setType(one.value->type()), builder.each_run([&](size_t run) {
             return (holds[run].toBool() ? one : other).by_run[run];
           })});
    };
    for (const Local& one : when_true) {
      const bool in_sizes = builder.chance(0.6);
      const Local* other =
          builder.pick([&](const Local& local) { return can_stand_for(local, one, in_sizes); });
      if (other || one.is_tensor()) yield(one, other ? *other : input_like(builder, one));
    }
    for (const Local& other : to_hand_out(builder, node->blocks()[1]))
      yield(input_like(builder, other), other);
  }
  builder.locals.insert(builder.locals.end(), results.begin(), results.end());
}

// The body is drawn on its first trip. What it carries keeps its sizes, so later trips fit too.
void Drawer::add_loop(GraphBuilder& builder, int depth) {
  const bool is_steady = builder.chance(0.2);
  const auto trip_count = [&] { return static_cast<int64_t>(builder.random.below(4)); };
  const int64_t steady = trip_count();
  const Values trips = builder.each_run([&](size_t) { return is_steady ? steady : trip_count(); });
  jit::Graph& graph = *builder.graph;
  jit::Value* limit = builder.place({trips}, c10::IntType::get());
  jit::Value* always = graph.insertConstant(true);
  jit::Node* node = graph.insertNode(graph.create(c10::prim::Loop, {limit, always}, 0));
  jit::Block* body = node->addBlock();

  std::vector<Local> results;
  {
    const auto enters = [&](size_t run) { return trips[run].toInt() > 0; };
    std::vector<Local> initial, carried;
    for (size_t count = builder.one_of(std::array{0, 1, 1, 1, 2, 2}); count > 0; --count) {
      initial.push_back(*builder.pick(holds_tensors));
    }
    const InBlock in_block(builder, body, enters);
    builder.locals.push_back(
        {body->addInput()->setType(c10::IntType::get()), Values(builder.run_count(), 0)});
    for (const Local& one : initial) {
      node->addInput(one.value);
      const Local& inside =
          *std::find_if(builder.locals.begin(), builder.locals.end(),
                        [&](const Local& local) { return local.value == one.value; });
      carried.push_back({body->addInput()->setType(one.value->type()), inside.by_run});
    }
    builder.locals.insert(builder.locals.end(), carried.begin(), carried.end());
    add_statements(builder, builder.one_of(std::array{0, 1, 2, 2, 3, 4}), depth);
    body->registerOutput(always);
    const auto yield = [&](const Local& first, const Local& next) {
      body->registerOutput(next.value);
      results.push_back(
          {node->addOutput()->setType(next.value->type()),
           builder.each_run([&](size_t run) { return (enters(run) ? next : first).by_run[run]; })});
    };
    for (size_t i = 0; i < carried.size(); ++i) {
      yield(initial[i], *builder.pick([&](const Local& local) {
        return local.value == carried[i].value || can_stand_for(local, carried[i], true);
      }));
    }
    for (const Local& made : to_hand_out(builder, body)) {
      const Local first = input_like(builder, made);
      node->addInput(first.value);
      body->addInput()->setType(first.value->type());
      yield(first, made);
    }
  }
  builder.locals.insert(builder.locals.end(), results.begin(), results.end());
}

}  // namespace srgen
