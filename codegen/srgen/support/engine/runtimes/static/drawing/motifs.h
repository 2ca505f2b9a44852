// Adds what no op's row describes: views, writes, containers, and the shapes of graph that the
// runtime's passes look for. motifs.inc spells each as a function of TorchScript.
#pragma once

#include "engine/runtimes/static/drawing/graph_builder.h"

namespace srgen {

class Motifs {
 public:
  // Leaves out those that compute with an op that `is_wanted` refuses by its qualified name.
  explicit Motifs(const std::function<bool(const std::string&)>& is_wanted);

  // Gives how many ops it added, at most `room`, or nothing if the one that it drew does not fit.
  std::optional<size_t> add_to(GraphBuilder& builder, size_t room) const;

  struct Motif;
  // Compiles them, which the first use does otherwise.
  static const std::vector<Motif>& all();

 private:
  std::vector<const Motif*> wanted_;
};

}  // namespace srgen
