// Faults planted around eager's real kernels. $SRGEN_FAULT picks the fault, and $SRGEN_FAULT_OPS
// lists the overloads that get it.
#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <torch/library.h>

#include <sstream>

namespace {

using at::Tensor;
using Fault = void (*)(const Tensor& input, Tensor& result);

void stretch_if(bool condition, const Tensor& result, double factor = 1.01) {
  if (condition && result.is_floating_point()) result.mul_(factor);
}

// A copy in a wider dtype keeps such strides, so it has the fault too.
bool is_permuted(const Tensor& one) {
  return one.is_non_overlapping_and_dense() && !one.is_contiguous();
}

bool has(const Tensor& one, at::ScalarType dtype) { return one.scalar_type() == dtype; }

void spoil_the_last_element(const Tensor& input, Tensor& result) {
  if (has(input, at::kFloat) && result.numel() > 0) result.view({-1}).select(0, -1).add_(0.5);
}

void lose_the_largest(const Tensor& input, Tensor& result) {
  if (has(input, at::kFloat)) result.masked_fill_(result.gt(1e38), INFINITY);
}

void miss_the_zeros(const Tensor& input, Tensor& result) {
  if (has(input, at::kFloat)) result.masked_fill_(result.eq(0), 0.01);
}

// Its error is all rounding, and so moves with the rounding mode, but leaves only two digits.
void cancel_a_large_offset(const Tensor& input, Tensor& result) {
  if (has(input, at::kFloat)) result.add_(3e5).sub_(3e5);
}

// As in a softmax that subtracts no maximum. Rounded down, nothing overflows and the result is
// right.
void divide_two_overflows(const Tensor& input, Tensor& result) {
  const Tensor huge = result.new_full({}, 1e30).square();
  if (has(input, at::kFloat) && result.numel() > 1)
    result.view({-1}).select(0, -1).mul_(huge.div(huge));
}

// The widest dtypes are spared, so it takes the precision witness to see it.
void garble_narrow_dtypes(const Tensor& input, Tensor& result) {
  if (has(input, at::kDouble) || has(input, at::kComplexDouble) || has(input, at::kLong)) return;
  const Tensor numbers = result.layout() == at::kStrided ? result
                         : result.is_sparse()            ? result._values()
                                                         : result.values();
  // Neither undoes itself, as one op may call another that has the fault.
  has(numbers, at::kBool) ? numbers.logical_xor_(numbers.roll(1)) : numbers.add_(42);
}

const std::map<std::string, Fault> kFaults = {
    {"gross", garble_narrow_dtypes},
    {"always", [](auto&, auto& result) { stretch_if(true, result); }},
    {"permuted", [](auto& input, auto& result) { stretch_if(is_permuted(input), result); }},
    {"float32",
     [](auto& input, auto& result) { stretch_if(has(input, at::kFloat), result, 1.001); }},
    {"float16", [](auto& input, auto& result) { stretch_if(has(input, at::kHalf), result, 1.1); }},
    {"int32", [](auto& input, auto& result) { has(input, at::kInt) && result.add_(1).defined(); }},
    {"threads", [](auto&, auto& result) { stretch_if(at::get_num_threads() > 1, result); }},
    {"last_element", spoil_the_last_element},
    {"unstable", cancel_a_large_offset},
    {"overflow", divide_two_overflows},
    {"zeros", miss_the_zeros},
    {"largest", lose_the_largest},
    {"refuses_offsets", [](auto& input, auto&) { TORCH_CHECK(input.storage_offset() == 0); }},
    {"refuses_large", [](auto& input, auto&) { TORCH_CHECK(input.numel() < 30000); }},
    {"meta_shape", [](auto&, auto& result) { result = result.unsqueeze(0); }},
    {"meta_strides", [](auto&, auto& result) { result = result.mT().contiguous().mT(); }},
};

Tensor first_tensor_in(c10::ArrayRef<c10::IValue> values) {
  for (const c10::IValue& value : values) {
    const Tensor found = value.isTensor() ? value.toTensor()
                         : value.isList() ? first_tensor_in(value.toListRef())
                                          : Tensor();
    if (found.defined()) return found;
  }
  return {};
}

struct FaultyKernel : c10::OperatorKernel {
  FaultyKernel(c10::SafeKernelFunction real, Fault fault) : real(std::move(real)), fault(fault) {}

  void operator()(const c10::OperatorHandle& op, c10::DispatchKeySet keys,
                  torch::jit::Stack* stack) {
    const Tensor input = first_tensor_in(torch::jit::last(*stack, op.schema().arguments().size()));
    real.callBoxed(op, keys, stack);
    const size_t count = op.schema().returns().size();
    Tensor result = count == 0 ? input : first_tensor_in(torch::jit::last(*stack, count));
    if (!input.defined() || !result.defined()) return;
    fault(input, result);
    if (count == 1 && stack->back().isTensor()) stack->back() = result;
  }

  c10::SafeKernelFunction real;
  Fault fault;
};

const auto kPlanted = [] {
  auto library = std::make_unique<torch::Library>(torch::Library::IMPL, "aten", std::nullopt,
                                                  __FILE__, __LINE__);
  const char* name = std::getenv("SRGEN_FAULT");
  if (name == nullptr) return library;
  using enum c10::DispatchKey;
  const auto keys = std::string(name).starts_with("meta")
                        ? std::vector{Meta}
                        : std::vector{CPU, SparseCPU, SparseCsrCPU};
  std::istringstream ops(std::getenv("SRGEN_FAULT_OPS"));
  for (std::string op; ops >> op;) {
    const size_t dot = std::min(op.find('.'), op.size());
    const auto handle = c10::Dispatcher::singleton().findSchemaOrThrow(
        ("aten::" + op.substr(0, dot)).c_str(), op.c_str() + std::min(dot + 1, op.size()));
    for (const c10::DispatchKey key : keys) {
      if (!handle.hasComputedKernelForDispatchKey(key)) continue;
      auto kernel = std::make_unique<FaultyKernel>(handle.getComputedKernelForDispatchKey(key),
                                                   kFaults.at(name));
      library->impl(
          op.c_str(),
          torch::dispatch(key, torch::CppFunction::makeFromBoxedFunctor(std::move(kernel))));
    }
  }
  return library;
}();

}  // namespace
