#include "engine/runtimes/static/drawing/graph_builder.h"

#include "engine/program/graphs.h"
#include "engine/runtimes/static/triage/edits.h"
#include "engine/values/copy.h"

namespace srgen {
namespace {

constexpr int64_t kMostElements = 4096;
// Past this, a conversion to an integer is undefined, and sums drown the small values.
constexpr double kLargestValue = 1e4;

bool are_alike(const IValue& one, const IValue& other, bool in_sizes) {
  if (one.tagKind() != other.tagKind()) return false;
  if (one.isTensor()) {
    const Tensor &left = one.toTensor(), &right = other.toTensor();
    if (!is_plain(left) || !is_plain(right)) return !in_sizes && is_plain(left) == is_plain(right);
    return left.dtype() == right.dtype() && left.device() == right.device() &&
           (!in_sizes || left.sizes() == right.sizes());
  }
  if (!is_container(one)) return true;
  const Values left = items_of(one), right = items_of(other);
  if (in_sizes && left.size() != right.size()) return false;
  for (size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
    if (!are_alike(left[i], right[i], in_sizes)) return false;
  }
  return true;
}

bool is_small(const Tensor& tensor) {
  return tensor.is_nested() || tensor.numel() <= kMostElements;
}

bool is_tame(const Tensor& tensor) {
  if (!is_plain(tensor) || tensor.is_meta() || tensor.numel() == 0 || tensor.itemsize() == 1)
    return true;
  const Tensor numbers = (tensor.is_complex() ? tensor.abs() : tensor)
                             .to(at::kCPU, at::kFloat)
                             .resolve_neg()
                             .contiguous();
  const float* first = numbers.const_data_ptr<float>();
  return std::all_of(first, first + numbers.numel(),
                     [](float one) { return std::abs(one) <= kLargestValue; });
}

bool can_be_copied(const Values& values) try {
  for (const Tensor& tensor : tensors_in(values)) {
    if (!is_plain(tensor)) replicate({tensor});
  }
  return true;
} catch (const Rejection&) {
  return false;
}

Values arguments_in_run(const std::vector<Operand>& operands, size_t run) {
  Values arguments;
  for (const Operand& operand : operands) arguments.push_back(operand.by_run[run]);
  return arguments;
}

// For a call that made a list longer. `xs += xs` fills it with None. By way of another list it can
// double on each trip, and nested loops make up to 27 trips.
bool extends_unsafely(const std::vector<Operand>& operands, size_t run, const jit::Node* place) {
  Values lists;
  for (const Operand& one : operands) {
    if (one.earlier && one.by_run[run].isList()) lists.push_back(one.by_run[run]);
  }
  int loops = 0;
  while ((place = place->owningBlock()->owningNode())) loops += place->kind() == c10::prim::Loop;
  return lists.size() > 1 && (loops > 1 || lists[0].isSameIdentity(lists[1]));
}

}  // namespace

bool have_same_types(const Values& one, const Values& other) {
  return std::equal(one.begin(), one.end(), other.begin(),
                    [](auto& a, auto& b) { return are_alike(a, b, false); });
}

bool have_same_sizes(const Values& one, const Values& other) {
  return std::equal(one.begin(), one.end(), other.begin(),
                    [](auto& a, auto& b) { return are_alike(a, b, true); });
}

GraphBuilder::GraphBuilder(Random seeded, const Backend& backend)
    : random(seeded), backend(backend) {
  const auto size = [&] {
    return chance(0.01) ? 0 : chance(0.1) ? 1 : 2 + static_cast<int64_t>(random.below(4));
  };
  const bool is_square = chance(0.3);
  const auto fresh_sizes = [&] {
    const int64_t n = size();
    return is_square ? Sizes{n, n, n} : Sizes{n, size(), size()};
  };
  // The planner lays its buffers out after the first run, and must grow them after a larger one.
  const bool is_steady = chance(0.2);
  for (size_t run = 0, count = 3 + random.below(2); run < count; ++run) {
    sizes.push_back(run > 0 && (is_steady || chance(0.2)) ? sizes.back() : fresh_sizes());
    runs_.push_back({{}, random.next()});
  }
}

const Local* GraphBuilder::pick(const Filter& filter) {
  std::vector<const Local*> fitting;
  for (const Local& local : locals) {
    if (filter(local)) fitting.push_back(&local);
  }
  if (fitting.empty()) return nullptr;
  return chance(0.35) ? fitting.back() : one_of(fitting);
}

Values GraphBuilder::each_run(const std::function<IValue(size_t)>& value) {
  Values by_run;
  for (size_t run = 0; run < run_count(); ++run) by_run.push_back(value(run));
  return by_run;
}

Values GraphBuilder::fresh_tensors(int rank) {
  return each_run([&](size_t run) {
    Sizes own = sizes[run];
    own.rank = rank;
    return backend.moved_here(draw_data({own.shape(), at::kFloat, Random(random.next())}, true));
  });
}

std::optional<std::vector<Values>> GraphBuilder::try_call(const std::vector<Operand>& operands,
                                                          const Call& call, bool writes) {
  const bool allows_wild_values = chance(0.03);
  std::vector<Values> by_result;
  for (size_t run = 0; run < run_count(); ++run) {
    Values arguments = arguments_in_run(operands, run);
    if (!backend.device().is_cpu() && !can_be_copied(arguments)) return {};
    if (writes) arguments = replicate(arguments);
    backend.reseed(runs_[run].seed);
    Values results;
    try {
      results = call(arguments, run);
    } catch (const Rejection&) {
      return {};
    }
    for (const Tensor& tensor :
         tensors_in(writes ? Values{generic_list(results), generic_list(arguments)} : results)) {
      if (!is_small(tensor) || (!allows_wild_values && !is_tame(tensor))) return {};
    }
    if (!backend.device().is_cpu() && !can_be_copied(results)) return {};
    const bool grows =
        writes && tensors_in(arguments).size() > tensors_in(arguments_in_run(operands, run)).size();
    if (grows && extends_unsafely(operands, run, graph->insertPoint())) return {};
    by_result.resize(results.size());
    for (size_t i = 0; i < results.size(); ++i) {
      // The runtime assumes that no dtype changes between runs.
      if (run > 0 && !are_alike(results[i], by_result[i][0], false)) return {};
      by_result[i].push_back(results[i]);
    }
  }
  for (size_t run = 0; writes && run < run_count(); ++run) {
    // What is not yet in the graph must stay as it is, for the input that it will become.
    Values arguments = arguments_in_run(operands, run);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (operands[i].earlier) continue;
      arguments[i] = replicate({arguments[i]})[0];
      for (size_t item = 0; item < operands[i].items.size(); ++item) {
        const Operand& part = operands[i].items[item];
        if (part.earlier) arguments[i].toList().set(item, part.by_run[run]);
      }
    }
    backend.reseed(runs_[run].seed);
    const Values results = call(arguments, run);
    for (size_t i = 0; i < results.size(); ++i) by_result[i][run] = results[i];
  }
  return by_result;
}

jit::Value* GraphBuilder::place(const Operand& operand, const c10::TypePtr& type) {
  if (operand.earlier) return operand.earlier;
  const IValue& first = operand.by_run[0];
  if (!operand.items.empty()) {
    const c10::TypePtr element = first.toList().elementType();
    std::vector<jit::Value*> items;
    for (const Operand& item : operand.items) items.push_back(place(item, element));
    return graph->insertNode(graph->createList(element, items))->output();
  }
  if (first.isGenerator()) return graph->insertConstant(IValue());
  const bool is_steady = !first.isTensor() && tensors_in(operand.by_run).empty() &&
                         std::all_of(operand.by_run.begin(), operand.by_run.end(),
                                     [&](const IValue& one) { return one == first; });
  if (is_steady && (first.isNone() || chance(0.85))) {
    if (const auto constant = jit::tryInsertConstant(*graph, first)) return *constant;
  }
  jit::Value* input = add_input(operand.by_run, type);
  const std::vector<Tensor> tensors = tensors_in(first);
  if (!operand.is_derived && !tensors.empty() &&
      std::all_of(tensors.begin(), tensors.end(), is_plain)) {
    locals.push_back({input, operand.by_run});
  }
  return input;
}

jit::Value* GraphBuilder::add_input(const Values& by_run, const c10::TypePtr& type) {
  for (size_t run = 0; run < run_count(); ++run)
    runs_[run].inputs.push_back(replicate({by_run[run]})[0]);
  return graph->addInput()->setType(type);
}

BoundGraph GraphBuilder::finish(const std::vector<jit::Value*>& results) {
  return_only(*graph, results);
  BoundGraph bound{graph, runs_};
  tidy(bound);
  return bound;
}

}  // namespace srgen
