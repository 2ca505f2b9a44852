// A known fault of torch's, and the failures that it explains.
#pragma once

#include <optional>
#include <set>

#include "spec/case.h"
#include "spec/node.h"
#include "spec/vocabulary.h"
#include "srgen/op.h"

namespace srgen {

struct Divergence {
  std::string id;
  std::vector<std::string> cases;
  std::set<Kind> kinds;
  std::optional<std::string> message;  // a regular expression; a blank one matches nothing
  std::set<std::string> devices;
  int since;
  int before;
  bool intermittent;
  std::vector<std::string> excepted;
  const Node *trigger, *gives, *cure;  // each may be null
  std::string example;                 // a case that shows it, if no variation does
  std::string runtime;
  int runtime_since;
  int runtime_before;
  std::string kernel;   // the kind that has it, or "" for any
  size_t position = 0;  // among its subject's

  bool applies_to(const std::string& device_type, int torch_version) const;
  // An entry with a range is about the kernels of those releases, and so of none that has none.
  bool applies_to_release(std::optional<int> of_the_runtime) const;
  bool explains(Kind kind, const std::string& failure_message) const;
  // A runtime that fails before it has a kernel names none.
  bool is_in(const std::string& kind) const {
    return kernel.empty() || kind.empty() || kind == kernel;
  }
  bool covers(const Case& test_case) const;
  // Whether a failure's case, kind and message do not suffice to tell that it is this fault.
  bool needs_the_inputs() const { return trigger || gives || cure; }
  bool may_end_the_process() const;
};

Divergence divergence_from(const KnownDivergence& known);

// A fault as a graph of several nodes can meet it.
struct GraphFault {
  Divergence divergence;
  std::vector<std::string>
      ops;  // globs of overloads, each at a node that is called as a listed case
  const Node* pattern = nullptr;  // or a list of nodes
};

const std::vector<GraphFault>& graph_faults();

}  // namespace srgen
