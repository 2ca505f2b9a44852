#include "engine/runtimes/static/triage/constants.h"

#include "engine/program/graphs.h"
#include "engine/values/print.h"

namespace srgen {
namespace {

size_t hash_of_memory(const Tensor& tensor) {
  const auto* data = static_cast<const char*>(tensor.storage().data());
  return std::hash<std::string_view>()({data, data ? tensor.storage().nbytes() : 0});
}

bool has_changed(const std::pair<Tensor, size_t>& constant) {
  return hash_of_memory(constant.first) != constant.second;
}

}  // namespace

Constants::Constants(jit::Graph& graph) {
  for (jit::Node* node : nodes_in(graph.block())) {
    if (node->kind() != c10::prim::Constant) continue;
    for (const Tensor& tensor : tensors_in(jit::toIValue(node->output()).value_or(IValue()))) {
      if (is_plain(tensor) && tensor.is_cpu()) hashes_.emplace_back(tensor, hash_of_memory(tensor));
    }
  }
}

void Constants::forget_the_changed() { std::erase_if(hashes_, has_changed); }

std::string Constants::first_changed() const {
  const auto found = std::find_if(hashes_.begin(), hashes_.end(), has_changed);
  if (found == hashes_.end()) return "";
  return c10::str(dtype_name(found->first.scalar_type()), found->first.sizes());
}

}  // namespace srgen
