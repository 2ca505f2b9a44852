// A PrivateUse1 back end for the tests. $TOY is empty, `faulty` for one with a fault in each of
// several ops, or `bare` for one with three ops, no generator and no way to synchronise.
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <ATen/ops/empty.h>
#include <torch/library.h>

#include <thread>

#include "toy_kernel.h"

namespace toy {
namespace {

const std::string kVariant = std::getenv("TOY") ? std::getenv("TOY") : "";

struct Guard final : c10::impl::NoOpDeviceGuardImpl<c10::kPrivateUse1> {
  c10::Device getDevice() const override { return kDevice; }

  void synchronizeDevice(c10::DeviceIndex index) const override {
    kVariant == "bare" ? NoOpDeviceGuardImpl::synchronizeDevice(index)
                       : Context::get().synchronize();
  }
};

struct Hooks final : at::PrivateUse1HooksInterface {
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasPrimaryContext(c10::DeviceIndex) const override { return true; }
  c10::Allocator* getPinnedMemoryAllocator() const override { return c10::GetCPUAllocator(); }

  const at::Generator& getDefaultGenerator(c10::DeviceIndex) const override {
    return at::detail::getDefaultCPUGenerator();
  }
};

constexpr c10::DispatchKeySet kKeys(c10::DispatchKey::PrivateUse1);

at::ScalarType dtype_of(const IValue& given) {
  return c10::dtype_or_default(given.toOptional<at::ScalarType>());
}

// (size, dtype, layout, device, pin_memory, memory_format)
void empty(const c10::OperatorHandle&, Stack* stack) {
  const Stack given = torch::jit::pop(*stack, 6);
  TORCH_CHECK(!given[4].toOptional<bool>().value_or(false),
              "toy: only the host's memory can be pinned");
  stack->push_back(
      Tensor(at::detail::empty_generic(given[0].toIntVector(), &memory, kKeys, dtype_of(given[1]),
                                       given[5].toOptional<at::MemoryFormat>())));
}

// (size, stride, dtype, layout, device, pin_memory)
void empty_strided(const c10::OperatorHandle&, Stack* stack) {
  const Stack given = torch::jit::pop(*stack, 6);
  stack->push_back(Tensor(at::detail::empty_strided_generic(
      given[0].toIntVector(), given[1].toIntVector(), &memory, kKeys, dtype_of(given[2]))));
}

// A copy to the host that does not block arrives at the next synchronisation.
void copy(const c10::OperatorHandle& op, Stack* stack) {
  const Tensor to = stack->end()[-3].toTensor(), from = stack->end()[-2].toTensor();
  if (!to.is_cpu() || !stack->back().toBool() || to.sizes() != from.sizes())
    return run_cpu_kernel(op, stack);
  Context::get().enqueue([to, from = on_host(from)] { to.copy_(from); });
  torch::jit::drop(*stack, 2);
}

// A bad index trips an assert in the kernel.
void indexing(const c10::OperatorHandle& op, Stack* stack) {
  try {
    run_cpu_kernel(op, stack);
  } catch (const c10::Error& error) {
    if (error.msg().starts_with("index ") && error.msg().find(" out of ") != std::string::npos)
      Context::get().enqueue([error] { throw error; });
    throw;
  }
}

// The CPU's kernel takes a strided weight for a contiguous one. This one is right, as CUDA's is.
void group_norm(const c10::OperatorHandle& op, Stack* stack) {
  for (IValue& value : *stack)
    value =
        mapped(value, [](const Tensor& one) { return one.dim() == 1 ? one.contiguous() : one; });
  run_cpu_kernel(op, stack);
}

void unimplemented(const c10::OperatorHandle& op, Stack*) {
  TORCH_CHECK_NOT_IMPLEMENTED(false, "toy: no ", op.operator_name());
}

// Each call rounds a little otherwise, by less than the tolerance against the CPU.
void jitter(const Tensor& result) {
  static int calls = 0;
  if (result.scalar_type() == at::kFloat && result.is_non_overlapping_and_dense())
    on_host(result).mul_(1 - 5e-6 * (++calls % 11));  // towards zero, so that nothing overflows
}

void doubled(const Tensor& result) {
  Context::get().synchronize();  // a fresh result is still on its way
  on_host(result).mul_(2);
}

// What goes wrong after the op has run, given its result.
const std::map<std::string, std::function<void(const Tensor&)>> kFaults = {
    {"cos.out",
     [](const Tensor& result) {
       if (result.scalar_type() == at::kDouble) on_host(result).mul_(1.0001);
     }},
    {"sinh.out", [](const Tensor& result) { on_host(result).zero_(); }},
    {"scaled_dot_product_attention", doubled},
    {"dropout", doubled},
    {"tan.out", [](const Tensor&) { TORCH_CHECK(false, "failed to open libtoy-builtins.so"); }},
    {"acos.out",
     [](const Tensor& result) {
       if (result.scalar_type() == at::kHalf)
         Context::get().enqueue([] { TORCH_CHECK(false, "misaligned address"); });
     }},
    {"asin.out",
     [](const Tensor& result) {
       if (result.numel() > 10000) at::empty({Memory::kCapacity}, result.options());
     }},
    {"cosh.out",
     [](const Tensor& result) {
       if (result.dim() == 0) *static_cast<const volatile char*>(result.const_data_ptr());
     }},
    {"atan.out", jitter},
    {"index_add.out", jitter},  // no fault: it uses atomics
    {"exp2.out",
     [](const Tensor&) {
       Context::get().enqueue([] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
     }},
};

void faulty(const c10::OperatorHandle& op, Stack* stack) {
  run_cpu_kernel(op, stack);
  kFaults.at(c10::toString(op.operator_name()).substr(std::strlen("aten::")))(
      stack->back().toTensor());
}

// Its random numbers come from a state that nobody can seed.
void unseeded(const c10::OperatorHandle& op, Stack* stack) {
  static const at::Generator own = at::detail::createCPUGenerator();
  stack->back() = own;
  run_cpu_kernel(op, stack);
}

template <auto kernel>
torch::CppFunction boxed() {
  return torch::CppFunction::makeFromBoxedFunction<kernel>();
}

TORCH_LIBRARY_IMPL(aten, PrivateUse1, library) {
  c10::register_privateuse1_backend("toy");
  c10::impl::registerDeviceGuard(c10::kPrivateUse1, new Guard);
  c10::SetAllocator(c10::kPrivateUse1, &memory);
  library.impl("empty.memory_format", boxed<empty>());
  library.impl("empty_strided", boxed<empty_strided>());
  library.impl("copy_", boxed<copy>());
  if (kVariant == "bare") {
    library.impl("sin.out", boxed<run_cpu_kernel>());
    library.impl("relu", boxed<run_cpu_kernel>());
    library.impl("uniform_", boxed<unseeded>());
    return;
  }
  at::RegisterPrivateUse1HooksInterface(new Hooks);
  library.impl("native_group_norm", boxed<group_norm>());
  library.impl("_lazy_clone", boxed<unimplemented>());  // it needs a plain address
  // Their kernels for all devices call hooks that a back end must fill, or pick another layout.
  for (const char* name : {"convolution", "_convolution", "convolution_backward",
                           "slow_conv_transpose2d", "native_layer_norm"})
    library.impl(name, boxed<run_cpu_kernel>());
  for (const char* name : {"gather.out", "index_select"}) library.impl(name, boxed<indexing>());
  if (kVariant != "faulty") return;
  for (const auto& fault : kFaults) library.impl(fault.first.c_str(), boxed<faulty>());
}

TORCH_LIBRARY(toy, library) {
  library.def("only_here(Tensor x) -> Tensor");
  library.impl("only_here",
               torch::dispatch(c10::kPrivateUse1, [](const Tensor& x) { return x.sin(); }));
}

TORCH_LIBRARY_IMPL(_, PrivateUse1, library) {
  if (kVariant != "bare") library.fallback(boxed<run_cpu_kernel>());
}

}  // namespace
}  // namespace toy
