// Adds ops to a graph. An op's row builds its arguments, earlier values go in where they fit, and
// eager decides whether the node stays. So no op needs a rule about shapes.
#pragma once

#include "engine/runtimes/static/drawing/graph_builder.h"

namespace srgen {

class OpNodes {
 public:
  OpNodes(const std::vector<std::string>& ops, const Settings& settings);
  ~OpNodes();

  // Whether one of them has this name, without its overload.
  bool has_op_named(const std::string& name) const { return names_.count(name) > 0; }
  // False if the op that it drew does not fit.
  bool add_to(GraphBuilder& builder);

  struct Entry;

 private:
  const Entry& entry(const std::string& op);

  const Settings& settings_;
  std::vector<std::string> all_, with_kernels_, with_loaded_kernels_;
  std::set<std::string> names_;
  std::map<std::string, std::unique_ptr<Entry>> entries_;
};

}  // namespace srgen
