// Adds generated kernels to a Static Runtime that already has its own.
#pragma once

#include <srgen/kernel.h>

namespace srgen::kernels {

struct Overload {
  const char* name;
  Kernel kernel;
};

// The registry has one entry for all of an op's overloads, so ours stands before the old one.
class ChainedFunctor final : public torch::jit::SROperatorFunctor {
 public:
  ChainedFunctor(std::vector<Overload> overloads, std::shared_ptr<SROperatorFunctor> previous)
      : overloads_(std::move(overloads)), previous_(std::move(previous)) {}

  SROperator Generate(Node* node) override {
    for (const Overload& overload : overloads_) {
      if (is_overload(node, overload.name)) return out_variant(node, overload.kernel);
    }
    // With no out variant, the runtime goes on to its native kernels and then the interpreter.
    return previous_ ? previous_->Generate(node) : nullptr;
  }

 private:
  std::vector<Overload> overloads_;
  std::shared_ptr<SROperatorFunctor> previous_;
};

C10_NOINLINE inline void serve(const char* op, std::initializer_list<Overload> overloads) {
  auto& registry = *torch::jit::SROperatorRegistry();
  const ChainedFunctor functor(overloads, registry.Create(op));
  // If another library has claimed the op, the registry says so and would then end the process.
  registry.SetTerminate(false);
  try {
    registry.Register(
        op, [functor] { return std::make_unique<ChainedFunctor>(functor); },
        c10::REGISTRY_PREFERRED);
  } catch (const std::runtime_error&) {
    // That library's kernels stay.
  }
  registry.SetTerminate(true);
}

}  // namespace srgen::kernels
