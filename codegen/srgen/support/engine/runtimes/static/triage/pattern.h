// Finds a known fault's pattern of nodes in a graph. docs/tables.md describes the language.
#pragma once

#include "engine/values/torch.h"
#include "spec/node.h"

namespace srgen {

// Whether a call of the node, in some run, amounts to a case that fits the glob.
using HasCase = std::function<bool(jit::Node*, const std::string& glob)>;

class PatternFinder {
 public:
  PatternFinder(std::shared_ptr<jit::Graph> graph, HasCase has_case);
  ~PatternFinder();

  // The nodes that can be the pattern's first, while other nodes fit the rest.
  std::vector<jit::Node*> find(const Node& pattern);

 private:
  class Matcher;
  std::unique_ptr<Matcher> matcher_;
};

}  // namespace srgen
