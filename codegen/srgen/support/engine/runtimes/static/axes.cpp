#include "engine/runtimes/static/axes.h"

#include "engine/known/cures.h"

namespace srgen {
namespace {

// The first of `entry`'s switches choose among overloads, so each set of them is other code.
constexpr size_t kEntriesThatCombine = 5;

Labels every_set_of(const Labels& switches) {
  Labels sets;
  for (const std::string& one : switches) {
    for (size_t i = 0, before = sets.size(); i < before; ++i) sets.push_back(sets[i] + "+" + one);
    sets.push_back(one);
  }
  return sets;
}

auto switches_in(const Case& test_case, const char* axis) {
  return [switches = split(test_case.get(axis), '+')](const char* name) {
    return std::find(switches.begin(), switches.end(), name) != switches.end();
  };
}

Labels styles_for(const Offer& offer) {
  Labels styles;
  if (offer.input_spec.schema.returns().size() > 1) styles.push_back("last_unused");
  for (const IValue& value : offer.inputs) {
    if (tensors_in(value).empty()) styles.push_back("constants");
    if (value.isList()) styles.push_back("lists");
  }
  return styles;
}

struct GraphStyles final : Axis {
  GraphStyles() : Axis(80) {}

  void offer(Offer& offer) const override { offer.add("graph", "", styles_for(offer)); }

  bool has_effect(const Term& term, const Offer& made) const override {
    return term.axis != "graph" || std::ranges::count(styles_for(made), term.value);
  }
};

struct RuntimeAxes final : Axis {
  RuntimeAxes() : Axis(100) {}

  void offer(Offer& offer) const override {
    if (offer.input_spec.spec.is_op()) return;
    const Labels options = listed_values("runtime"), entries = listed_values("entry");
    offer.add("runtime", "", {"no_reuse", joined({options.begin() + 1, options.end()}, "+")});
    offer.add("entry", "", {"module", "moved+async+cached", "threads", "unmanaged", "benchmarked"});
    if (!offer.input_spec.spec.every_option) return;
    offer.add("runtime", "", every_set_of(options));
    offer.add("entry", "", entries);
    offer.add("entry", "", every_set_of({entries.begin(), entries.begin() + kEntriesThatCombine}));
  }

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      if (term.axis != "runtime" && term.axis != "entry" && term.axis != "mode") continue;
      if (input_spec.spec.is_op()) throw bad_term(term, "it is for programs, not for ops");
      const Labels known = listed_values(term.axis);
      for (const std::string& one : split(term.value, '+')) {
        if (std::find(known.begin(), known.end(), one) != known.end()) continue;
        throw bad_term(term, one + " is not one of " + joined(known, ", "));
      }
    }
  }
};

}  // namespace

void add_static_axes() {
#include "engine/runtimes/static/axes.def"
  static const GraphStyles kGraphStyles;
  static const RuntimeAxes kRuntimeAxes;
}

void cures::list_inputs(Trial& trial, const Node&) {
  std::vector<Term> terms = trial.test_case.terms();
  std::erase_if(terms, [](const Term& term) { return term.text() == "graph=lists"; });
  trial.test_case = Case(std::move(terms));
}

GraphStyle graph_style_of(const Case& test_case) {
  const std::string& style = test_case.get("graph");
  return {style == "constants", style == "lists", style == "last_unused"};
}

RuntimeSwitches runtime_switches_of(const Case& test_case) {
  const auto has = switches_in(test_case, "runtime");
  return {.no_reuse = has("no_reuse"),
          .no_copy_variants = has("no_copy_variants"),
          .no_maybe_copy_variants = has("no_maybe_copy_variants"),
          .unsampled_fusion = has("unsampled_fusion"),
          .no_fast_math = has("no_fast_math"),
          .no_overlap_check = has("no_overlap_check"),
          .no_range_fusions = has("no_range_fusions")};
}

EntrySwitches entry_switches_of(const Case& test_case) {
  const auto has = switches_in(test_case, "entry");
  return {.moved = has("moved"),
          .async = has("async"),
          .module = has("module") || has("frozen"),
          .frozen = has("frozen"),
          .cached = has("cached"),
          .observed = has("observed"),
          .threads = has("threads"),
          .unmanaged = has("unmanaged"),
          .benchmarked = has("benchmarked")};
}

}  // namespace srgen
