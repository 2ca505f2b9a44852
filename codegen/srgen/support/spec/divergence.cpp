#include "spec/divergence.h"

#include <algorithm>
#include <regex>

namespace srgen {
namespace {

std::vector<GraphFault>& registered_graph_faults() {
  static std::vector<GraphFault> faults;
  return faults;
}

}  // namespace

Divergence divergence_from(const KnownDivergence& known) {
  std::set<Kind> kinds;
  for (const char* kind : known.kinds) kinds.insert(kind_named(kind));
  return {known.id,
          {known.cases.begin(), known.cases.end()},
          kinds,
          known.message ? std::optional<std::string>(known.message) : std::nullopt,
          {known.devices.begin(), known.devices.end()},
          known.since,
          known.before,
          known.intermittent,
          {known.excepted.begin(), known.excepted.end()},
          known.trigger.node,
          known.gives.node,
          known.cure.node,
          known.example,
          known.runtime,
          known.runtime_since,
          known.runtime_before,
          known.kernel};
}

KnownInGraphs::KnownInGraphs(const KnownDivergence& known, std::initializer_list<const char*> ops) {
  registered_graph_faults().push_back({divergence_from(known), {ops.begin(), ops.end()}});
}

KnownInGraphs::KnownInGraphs(const KnownDivergence& known, Expr nodes) {
  registered_graph_faults().push_back({divergence_from(known), {}, &nodes.node()});
}

const std::vector<GraphFault>& graph_faults() { return registered_graph_faults(); }

bool Divergence::applies_to(const std::string& device_type, int torch_version) const {
  const bool is_listed = devices.count(device_type) || devices.count("any") ||
                         (devices.count("others") && device_type != "cpu");
  return is_listed && since <= torch_version && torch_version < before;
}

bool Divergence::applies_to_release(std::optional<int> of_the_runtime) const {
  if (of_the_runtime) return runtime_since <= *of_the_runtime && *of_the_runtime < runtime_before;
  const KnownDivergence unranged{"", {}, {}};
  return runtime_since == unranged.runtime_since && runtime_before == unranged.runtime_before;
}

bool Divergence::explains(Kind kind, const std::string& failure_message) const {
  if (!kinds.count(kind)) return false;
  if (!message) return true;
  return !message->empty() && std::regex_search(failure_message, std::regex(*message));
}

bool Divergence::may_end_the_process() const {
  return std::ranges::any_of(kinds, ends_the_process);
}

bool Divergence::covers(const Case& test_case) const {
  const auto fits = [&](const std::string& pattern) { return test_case.matches(pattern); };
  // One more term may bring the fault back.
  const auto is_exactly = [&](const std::string& glob) { return test_case.is_one_term(glob); };
  return std::ranges::any_of(cases, fits) && std::ranges::none_of(excepted, is_exactly);
}

}  // namespace srgen
