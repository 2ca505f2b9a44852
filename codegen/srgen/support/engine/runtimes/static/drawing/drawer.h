// Draws whole programs.
#pragma once

#include "engine/runtimes/static/drawing/motifs.h"
#include "engine/runtimes/static/drawing/op_nodes.h"

namespace srgen {

class Drawer {
 public:
  Drawer(const std::vector<std::string>& ops, size_t most_ops, const Settings& settings);

  // It depends on the seed and the index alone.
  BoundGraph draw(uint64_t index);

 private:
  void add_statements(GraphBuilder& builder, size_t count, int depth);
  void add_if(GraphBuilder& builder, int depth);
  void add_loop(GraphBuilder& builder, int depth);

  const Settings& settings_;
  const size_t most_ops_;
  OpNodes ops_;
  Motifs motifs_;
  size_t room_ = 0;  // for further ops in this program
};

}  // namespace srgen
