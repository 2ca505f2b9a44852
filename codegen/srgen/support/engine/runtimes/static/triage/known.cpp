#include "engine/runtimes/static/triage/known.h"

#include <fnmatch.h>

#include "engine/cases/labels.h"
#include "engine/known/triggers.h"
#include "engine/program/graphs.h"
#include "engine/runtimes/static/triage/alone.h"
#include "engine/runtimes/static/triage/call_terms.h"
#include "engine/runtimes/static/triage/edits.h"
#include "engine/runtimes/static/triage/pattern.h"

namespace srgen {
namespace {

// The faults that apply to this process's device and torch.
class Catalogue {
 public:
  struct OfOp {
    std::vector<const GraphFault*> faults;
    bool minds_values = false;
  };

  explicit Catalogue(const Settings& settings) {
    for (const GraphFault& fault : graph_faults()) {
      if (fault.divergence.runtime != described_runtime().name ||
          !fault.divergence.applies_to(settings.device_type(), kTorchVersion))
        continue;
      (fault.pattern ? patterns : of_ops_).push_back(&fault);
    }
  }

  const OfOp& of(const c10::FunctionSchema& schema) {
    const auto [entry, is_new] = by_overload_.try_emplace(schema.operator_name());
    if (!is_new) return entry->second;
    const std::string name =
        (schema.name().starts_with("aten::") ? schema.name().substr(6) : schema.name()) + "." +
        (schema.overload_name().empty() ? "default" : schema.overload_name());
    for (const GraphFault* fault : of_ops_) {
      if (std::none_of(fault->ops.begin(), fault->ops.end(), [&](const std::string& glob) {
            return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
          }))
        continue;
      entry->second.faults.push_back(fault);
      entry->second.minds_values |=
          joined(fault->divergence.cases, ",").find("values=") != std::string::npos;
    }
    return entry->second;
  }

  std::vector<const GraphFault*> patterns;

 private:
  std::vector<const GraphFault*> of_ops_;
  std::unordered_map<c10::OperatorName, OfOp> by_overload_;
};

Catalogue& catalogue(const Settings& settings) {
  static Catalogue catalogue(settings);
  return catalogue;
}

// The cases that each node's calls amount to. The graph is run when they are first wanted.
class CallCases {
 public:
  CallCases(const BoundGraph& bound, const GraphContext& context)
      : bound_(bound), context_(context) {}

  template <class Fits>
  bool any_of(jit::Node* node, Fits fits) {
    if (!cases_) record();
    const std::vector<Case>& cases = (*cases_)[node];
    return std::any_of(cases.begin(), cases.end(), fits);
  }

  // Whether one of the node's calls is a listed case of this op's fault, and triggers it.
  bool meets(jit::Node* node, const GraphFault* fault) {
    if (!cases_) record();
    return met_.contains({node, fault});
  }

 private:
  static constexpr size_t kMostCalls = 64;  // of a node in a long loop

  void record() {
    cases_.emplace();
    size_t run = 0;
    std::map<jit::Node*, Values> operands;  // of the calls that are being noted
    const auto before = [&](jit::Node* node, c10::ArrayRef<IValue> arguments) {
      const c10::FunctionSchema* schema = node->maybeSchema();
      std::vector<Case>& cases = (*cases_)[node];
      if (cases.size() >= kMostCalls * (run + 1)) return;
      if (node->kind() == c10::prim::Loop) {
        const IValue trips = arguments[1].toBool() ? arguments[0] : IValue(0);
        cases.emplace_back(std::vector<Term>{{"arg", "trips", label_of(trips)}});
      } else if (schema) {
        cases.push_back(case_of_call(*schema, arguments, run, node,
                                     catalogue(context_.settings).of(*schema).minds_values));
        // Copies of its lists, in which the dispatcher replaces each tensor that has a lazy bit.
        operands[node] = items_of(map_tensors(generic_list(arguments), std::identity()));
      }
    };
    const auto after = [&](jit::Node* node, c10::ArrayRef<IValue> results) {
      const auto noted = operands.extract(node);
      if (!noted) return;
      note_faults(node, noted.mapped(), results.vec());
      std::vector<Term> terms = alias_terms(node->schema(), tensors_in(noted.mapped()), results);
      if (terms.empty()) return;
      for (const Term& term : (*cases_)[node].back().terms()) terms.push_back(term);
      (*cases_)[node].back() = Case(std::move(terms));
    };
    context_.watch(bound_, {before, after}, run);
  }

  void note_faults(jit::Node* node, const Values& arguments, const Values& results) {
    for (const GraphFault* fault : catalogue(context_.settings).of(node->schema()).faults) {
      if (!met_.contains({node, fault}) && fault->divergence.covers((*cases_)[node].back()) &&
          is_triggered(fault->divergence, {{context_.spec, node->schema()}, arguments, results})) {
        met_.insert({node, fault});
      }
    }
  }

  const BoundGraph& bound_;
  const GraphContext& context_;
  std::optional<std::map<jit::Node*, std::vector<Case>>> cases_;
  std::set<std::pair<jit::Node*, const GraphFault*>> met_;
};

// As the runtime's own passes find it. Null if TorchScript's passes throw.
std::shared_ptr<jit::Graph> simplified(const std::shared_ptr<jit::Graph>& graph) {
  try {
    const auto copy = after_torchscripts_passes(graph);
    for (jit::Node* node : nodes_in(copy->block())) {
      if (node->kind() == c10::aten::detach) bypass(node, 0);
    }
    return copy;
  } catch (const std::exception&) {
    return nullptr;
  }
}

jit::Node* outermost(jit::Node* node) {
  while (jit::Node* outer = node->owningBlock()->owningNode()) node = outer;
  return node;
}

}  // namespace

std::vector<Sighting> sight_known_faults(const BoundGraph& bound, const GraphContext& context) {
  std::vector<Sighting> sightings;
  if (!context.settings.use_known) return sightings;
  Catalogue& listed = catalogue(context.settings);
  CallCases calls(bound, context);
  for (jit::Node* node : bound.nodes()) {
    const c10::FunctionSchema* schema = node->kind().is_prim() ? nullptr : node->maybeSchema();
    if (!schema) continue;
    for (const GraphFault* fault : listed.of(*schema).faults) {
      if (calls.meets(node, fault)) sightings.push_back({fault, node});
    }
  }
  // A pattern may be about what the first passes remove, or show only once they have run.
  const std::vector<jit::Node*> originals = bound.nodes();
  const BoundGraph marked = bound.copy();
  int64_t index = 0;
  for (jit::Node* node : marked.nodes()) {
    if (node->kind() != c10::prim::Constant) node->i_(c10::attr::index, index);
    ++index;
  }
  const auto original_of = [&](jit::Node* node) {
    return node->hasAttribute(c10::attr::index) ? originals[node->i(c10::attr::index)] : nullptr;
  };
  const HasCase has_case = [&](jit::Node* node, const std::string& glob) {
    return calls.any_of(original_of(node), [&](const Case& one) { return one.matches(glob); });
  };
  for (const auto& graph : {marked.graph, simplified(marked.graph)}) {
    if (!graph) continue;
    PatternFinder finder(graph, has_case);
    for (const GraphFault* fault : listed.patterns) {
      for (jit::Node* node : finder.find(*fault->pattern)) {
        if (original_of(node)) sightings.push_back({fault, original_of(node)});
      }
    }
  }
  for (jit::Node* node : wrong_alone(sightings, bound, context)) {
    for (; node; node = node->owningBlock()->owningNode())
      std::erase_if(sightings, [&](const Sighting& one) { return one.node == node; });
  }
  return sightings;
}

std::set<std::string> steer_round_known_faults(BoundGraph& bound, const GraphContext& context,
                                               const std::set<std::string>& spared) {
  std::set<std::string> met;
  while (true) {
    std::vector<Sighting> found = sight_known_faults(bound, context);
    std::erase_if(found,
                  [&](const Sighting& one) { return spared.contains(one.fault->divergence.id); });
    if (found.empty()) return met;
    std::vector<jit::Node*> nodes;
    for (const Sighting& one : found) {
      met.insert(one.fault->divergence.id);
      nodes.push_back(one.node);
    }
    if (!cut_out(bound, nodes, context)) {  // one lies in a branch that no run takes
      std::transform(nodes.begin(), nodes.end(), nodes.begin(), outermost);
      cut_out(bound, nodes, context);
    }
    tidy(bound);
  }
}

}  // namespace srgen
