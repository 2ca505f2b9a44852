#include "engine/runtimes/static/triage/shrink.h"

#include <torch/csrc/jit/passes/dead_code_elimination.h>

#include "engine/program/graphs.h"
#include "engine/runtimes/static/triage/edits.h"

namespace srgen {
namespace {

// Past this many nodes, halves are tried before single nodes.
constexpr size_t kFewNodes = 24;
constexpr size_t kMostParts = 6;
// The first that keeps the failure stands in for an op: one with an out variant, and a view.
const std::vector<c10::Symbol> kPlainOps = {c10::aten::neg, c10::aten::alias};

std::vector<jit::Node*> top_level_work(const BoundGraph& bound) {
  std::vector<jit::Node*> nodes;
  for (jit::Node* node : bound.graph->nodes()) {
    if (node->kind() != c10::prim::Constant) nodes.push_back(node);
  }
  return nodes;
}

using Edit = std::function<bool(BoundGraph&)>;

std::optional<Failure> edited(const Failure& failure, const Edit& edit,
                              const StillFails& still_fails) {
  BoundGraph candidate = failure.bound.copy();
  try {
    if (!edit(candidate)) return {};
  } catch (const Rejection&) {
    return {};
  }
  tidy(candidate);
  const std::optional<Verdict> verdict = still_fails(candidate);
  if (!verdict) return {};
  return Failure{candidate, *verdict};
}

// Gives the largest `amount` below `limit` that halving finds to keep the failure, which becomes
// that of this amount.
size_t by_halves(Failure& failure, size_t limit,
                 const std::function<std::optional<Failure>(const Failure&, size_t amount)>& cut) {
  const Failure whole = failure;
  size_t kept = 0;
  while (kept + 1 < limit) {
    const size_t amount = (kept + limit) / 2;
    const std::optional<Failure> smaller = cut(whole, amount);
    if (smaller) failure = *smaller;
    (smaller ? kept : limit) = amount;
  }
  return kept;
}

class Shrinker {
 public:
  Shrinker(Failure& failure, const StillFails& still_fails, const GraphContext& context)
      : failure_(failure), still_fails_(still_fails), context_(context) {}

  void run(bool is_shortened) {
    if (top_level_work(failure_.bound).size() > kFewNodes) {
      if (!is_shortened) shorten(failure_, still_fails_);
      drop_the_start();
    }
    for (bool is_smaller = true; is_smaller;) {
      is_smaller = drop_results();
      is_smaller |= drop_runs();
      is_smaller |= drop_nodes();
    }
    each_node([&](size_t index) {
      const c10::Symbol kind = failure_.bound.nodes()[index]->kind();
      for (const c10::Symbol plain : kPlainOps) {
        if (kind == plain) return false;
        if (at_node(index, [&](BoundGraph&, jit::Node* node) { return make_plain(node, plain); }))
          return true;
      }
      return at_node(index, [](BoundGraph&, jit::Node* node) { return make_plain_write(node); });
    });
    drop_nodes();
  }

 private:
  bool attempt(const Edit& edit) {
    const auto smaller = edited(failure_, edit, still_fails_);
    if (smaller) failure_ = *smaller;
    return smaller.has_value();
  }

  bool at_node(size_t index, const std::function<bool(BoundGraph&, jit::Node*)>& edit) {
    return attempt([&](BoundGraph& one) { return edit(one, one.nodes()[index]); });
  }

  // From the last to the first, as that frees what a node reads before its turn comes.
  bool each_node(const std::function<bool(size_t index)>& attempt_at) {
    bool is_smaller = false;
    for (size_t index = failure_.bound.nodes().size(); index-- > 0;) {
      const std::vector<jit::Node*> nodes = failure_.bound.nodes();
      if (index >= nodes.size() || nodes[index]->kind() == c10::prim::Constant) continue;
      is_smaller |= attempt_at(index);
    }
    return is_smaller;
  }

  static bool without_dead_code(BoundGraph& bound) {
    const size_t before = bound.nodes().size();
    jit::EliminateDeadCode(bound.graph);
    return bound.nodes().size() < before;
  }

  bool drop_results() {
    const auto returning = [&](const std::vector<size_t>& kept) {
      return attempt([&](BoundGraph& one) {
        const std::vector<jit::Value*> all = returned_by(*one.graph);
        std::vector<jit::Value*> values;
        for (const size_t index : kept) values.push_back(all[index]);
        return_only(*one.graph, values);
        without_dead_code(one);
        return true;
      });
    };
    const size_t count = returned_by(*failure_.bound.graph).size();
    for (size_t one = count; count > 1 && one-- > 0;) {
      if (returning({one})) return true;
    }
    for (size_t one = 0; count > 2 && one < count; ++one) {
      std::vector<size_t> others(count);
      std::iota(others.begin(), others.end(), 0);
      std::erase(others, one);
      if (returning(others)) return true;
    }
    // What shows may be a write to an argument, which the passes would take for dead code.
    const auto with_one_result = [](BoundGraph& one) {
      const std::vector<jit::Value*> all = returned_by(*one.graph);
      if (all.size() > 1) return_only(*one.graph, {all.front()});
      return all.size() > 1;
    };
    return attempt(with_one_result) || attempt(without_dead_code) || return_an_operand();
  }

  // The last node may only pass the wrong value on.
  bool return_an_operand() {
    const std::vector<jit::Value*> results = returned_by(*failure_.bound.graph);
    for (size_t result = 0; result < results.size(); ++result) {
      const jit::Node* maker = results[result]->node();
      for (size_t i = 0; maker->blocks().empty() && i < maker->inputs().size(); ++i) {
        if (maker->input(i)->node()->kind() == c10::prim::Constant) continue;
        const auto edit = [&](BoundGraph& one) {
          std::vector<jit::Value*> values = returned_by(*one.graph);
          const size_t before = one.nodes().size();
          values[result] = values[result]->node()->input(i);
          return_only(*one.graph, values);
          without_dead_code(one);
          return one.nodes().size() < before;
        };
        if (attempt(edit)) return true;
      }
    }
    return false;
  }

  void drop_the_start() {
    const auto cut = [&](const Failure& whole, size_t amount) {
      const auto edit = [&](BoundGraph& one) {
        std::vector<jit::Node*> nodes = top_level_work(one);
        nodes.resize(amount);
        return cut_out(one, nodes, context_);
      };
      return edited(whole, edit, still_fails_);
    };
    by_halves(failure_, top_level_work(failure_.bound).size(), cut);
  }

  bool drop_runs() {
    bool is_smaller = false;
    for (long run = std::ssize(failure_.bound.runs); run-- > 0;) {
      is_smaller |= attempt([&](BoundGraph& one) {
        one.runs.erase(one.runs.begin() + run);
        return !one.runs.empty();
      });
    }
    return is_smaller;
  }

  bool drop_nodes() {
    return each_node([&](size_t index) {
      const jit::Node* returned = failure_.bound.graph->outputs()[0]->node();
      if (failure_.bound.nodes()[index] == returned &&
          returned->kind() == c10::prim::TupleConstruct)
        return false;
      if (at_node(index, [&](BoundGraph& one, jit::Node* node) {
            return cut_out(one, {node}, context_);
          })) {
        return true;
      }
      const jit::Node* node = failure_.bound.nodes()[index];
      const size_t parts =
          std::min(std::max({node->inputs().size(), node->outputs().size(), node->blocks().size()}),
                   kMostParts);
      for (const auto edit : {inline_block, bypass, drop_part}) {
        for (size_t part = 0; part < parts; ++part) {
          if (at_node(index, [&](BoundGraph&, jit::Node* one) { return edit(one, part); }))
            return true;
        }
      }
      return false;
    });
  }

  Failure& failure_;
  const StillFails& still_fails_;
  const GraphContext& context_;
};

}  // namespace

void end_at_the_wrong_run(Failure& failure, const StillFails& still_fails) {
  const auto with_runs = [&](const Failure& whole, std::vector<Run> runs) {
    const auto edit = [&](BoundGraph& one) {
      one.runs = runs;
      return runs.size() < whole.bound.runs.size();
    };
    return edited(whole, edit, still_fails);
  };
  const std::vector<Run> all = failure.bound.runs;
  // A verdict that fails is the costly one, and most faults show at once.
  if (const auto first = with_runs(failure, {all.front()})) {
    failure = *first;
    return;
  }
  by_halves(failure, all.size() - 1, [&](const Failure& whole, size_t dropped) {
    return with_runs(whole, {all.begin(), all.end() - static_cast<long>(dropped)});
  });
  for (const size_t times : {1, 2}) {
    if (const auto last = with_runs(failure, std::vector(times, failure.bound.runs.back())))
      failure = *last;
  }
}

jit::Node* shorten(Failure& failure, const StillFails& still_fails) {
  const size_t count = top_level_work(failure.bound).size();
  const auto cut = [&](const Failure& whole, size_t amount) {
    const auto ending = [&](bool as_copies) {
      const auto edit = [&](BoundGraph& one) {
        end_after(one, top_level_work(one)[count - 1 - amount], as_copies);
        return true;
      };
      return edited(whole, edit, still_fails);
    };
    const std::optional<Failure> managed = ending(true);
    return managed ? managed : ending(false);
  };
  const size_t left = count - by_halves(failure, count, cut);
  return count == 0 ? nullptr : top_level_work(failure.bound)[left - 1];
}

void shrink(Failure& failure, const StillFails& still_fails, const GraphContext& context,
            bool is_shortened) {
  Shrinker(failure, still_fails, context).run(is_shortened);
}

}  // namespace srgen
