// Prints the keys of the runtime's two registries. Declaring them here spares parsing ops.h.
#include <c10/util/Registry.h>

#include <iostream>

namespace torch::jit {
struct SROperatorFunctor;
TORCH_DECLARE_REGISTRY(SROperatorRegistry, SROperatorFunctor);
TORCH_DECLARE_REGISTRY(SRNativeOperatorRegistry, SROperatorFunctor);
}  // namespace torch::jit

int main() {
  for (const auto& key : torch::jit::SROperatorRegistry()->Keys()) std::cout << key << "\n";
  for (const auto& key : torch::jit::SRNativeOperatorRegistry()->Keys()) std::cout << key << "\n";
}
