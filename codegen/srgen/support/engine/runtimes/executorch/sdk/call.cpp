#include "engine/runtimes/executorch/sdk/call.h"

#include <executorch/runtime/core/exec_aten/util/tensor_util.h>
#include <executorch/runtime/kernel/kernel_runtime_context.h>
#include <executorch/runtime/kernel/operator_registry.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/runtimes/executorch/sdk/platform.h"

namespace srgen::et {
namespace {

namespace aten = executorch::aten;
namespace runtime = executorch::runtime;
using runtime::EValue;

std::vector<aten::DimOrderType> dim_order_of(const DenseTensor& tensor) {
  std::vector<aten::DimOrderType> order(tensor.bound.size());
  std::iota(order.begin(), order.end(), 0);
  if (tensor.is_channels_last) std::rotate(order.begin() + 1, order.begin() + 2, order.end());
  return order;
}

// As the runtime has it: made at its bound, and resized since.
struct BoundedTensor {
  explicit BoundedTensor(const DenseTensor& tensor)
      : sizes(tensor.bound.begin(), tensor.bound.end()),
        order(dim_order_of(tensor)),
        strides(sizes.size()),
        impl(static_cast<aten::ScalarType>(tensor.dtype), std::ssize(sizes), sizes.data(),
             tensor.data, order.data(), strides.data(),
             runtime::TensorShapeDynamism::DYNAMIC_BOUND) {
    const std::vector<aten::SizesType> now(tensor.sizes.begin(), tensor.sizes.end());
    ET_CHECK(runtime::internal::resize_tensor_impl(&impl, {now.data(), now.size()}) ==
             runtime::Error::Ok);
  }

  std::vector<aten::SizesType> sizes;
  std::vector<aten::DimOrderType> order;
  std::vector<aten::StridesType> strides;
  aten::TensorImpl impl;
};

// An EValue only points to what it holds, and this owns that.
class Boxes {
 public:
  EValue* box(const Value& value) {
    return keep<EValue>(std::visit([&](const auto& one) { return boxed(one); }, value));
  }

  std::map<DenseTensor*, BoundedTensor> tensors;

 private:
  template <class Kept, class... Arguments>
  Kept* keep(Arguments&&... arguments) {
    const auto kept = std::make_shared<Kept>(std::forward<Arguments>(arguments)...);
    owned_.push_back(kept);
    return kept.get();
  }

  // Never null, which ExecuTorch refuses even for no items.
  template <class Item>
  Item* keep_array(size_t count) {
    return keep<std::unique_ptr<Item[]>>(std::make_unique<Item[]>(count + 1))->get();
  }

  template <class Item, class Items>
  EValue plain_list(const Items& items) {
    Item* copy = keep_array<Item>(items.size());
    std::copy(items.begin(), items.end(), copy);
    return keep<aten::ArrayRef<Item>>(copy, items.size());
  }

  template <class Item, class Items>
  EValue boxed_list(const Items& items, const Item& blank) {
    EValue** boxes = keep_array<EValue*>(items.size());
    for (size_t i = 0; i < items.size(); ++i) boxes[i] = box(items[i]);
    Item* unboxed = keep<std::vector<Item>>(items.size() + 1, blank)->data();
    return keep<runtime::BoxedEvalueList<Item>>(boxes, unboxed, items.size());
  }

  EValue boxed(std::monostate) { return {}; }
  EValue boxed(bool value) { return value; }
  EValue boxed(int64_t value) { return value; }
  EValue boxed(double value) { return value; }
  EValue boxed(const std::string& text) { return plain_list<char>(text); }
  EValue boxed(const std::vector<bool>& items) { return plain_list<bool>(items); }
  EValue boxed(const std::vector<double>& items) { return plain_list<double>(items); }
  EValue boxed(const std::vector<int64_t>& items) { return boxed_list(items, int64_t{}); }

  EValue boxed(DenseTensor* tensor) {
    if (!tensor) return {};
    return aten::Tensor(&tensors.try_emplace(tensor, *tensor).first->second.impl);
  }

  EValue boxed(const TensorList& list) {
    return list.has_optional_items ? boxed_list(list.items, std::optional<aten::Tensor>())
                                   : boxed_list(list.items, aten::Tensor(nullptr));
  }

  std::vector<std::shared_ptr<void>> owned_;
};

class ScratchAllocator final : public runtime::MemoryAllocator {
 public:
  explicit ScratchAllocator(AllocateScratch allocate)
      : MemoryAllocator(0, nullptr), allocate_(std::move(allocate)) {}

  void* allocate(size_t bytes, size_t alignment) override {
    return isPowerOf2(alignment) ? allocate_(bytes, alignment) : nullptr;
  }

 private:
  const AllocateScratch allocate_;
};

// A kernel may be registered for certain dtypes and dim orders only.
runtime::OpFunction find_kernel(const std::string& name, const std::vector<EValue*>& stack) {
  std::vector<runtime::TensorMeta> keys;
  for (const EValue* value : stack) {
    if (!value->isTensor()) continue;
    const auto order = value->toTensor().dim_order();
    keys.push_back({value->toTensor().scalar_type(),
                    {const_cast<aten::DimOrderType*>(order.data()), order.size()}});
  }
  const Listener quiet(/*catches_aborts=*/false);
  const auto found =
      runtime::get_op_function_from_registry(name.c_str(), {keys.data(), keys.size()});
  return found.ok() ? *found : nullptr;
}

}  // namespace

struct Call::State {
  ScratchAllocator scratch;
  Boxes boxes{};
  std::vector<EValue*> stack{};
  runtime::OpFunction kernel = nullptr;
};

Call::Call(const std::string& kernel, const std::vector<Value>& stack, AllocateScratch allocate)
    : state_(new State{ScratchAllocator(std::move(allocate))}) {
  for (const Value& value : stack) state_->stack.push_back(state_->boxes.box(value));
  state_->kernel = find_kernel(kernel, state_->stack);
}

Call::~Call() = default;

Ending Call::invoke(bool catches_aborts) {
  if (!state_->kernel)
    return {Ending::kDeclined, "no kernel is registered for these dtypes and dim orders"};
  const Listener listener(catches_aborts);
  runtime::KernelRuntimeContext context(nullptr, &state_->scratch);
  try {
    state_->kernel(context, {state_->stack.data(), state_->stack.size()});
  } catch (const Abort&) {
    return {Ending::kAborted, listener.errors()};
  }
  if (context.failure_state() == runtime::Error::Ok) return {};
  const std::string code = std::to_string(static_cast<int>(context.failure_state()));
  return {Ending::kDeclined, listener.errors().empty() ? "error " + code + ", with nothing logged"
                                                       : listener.errors()};
}

void Call::read_sizes_back() const {
  for (const auto& [tensor, bounded] : state_->boxes.tensors)
    tensor->sizes.assign(bounded.sizes.begin(), bounded.sizes.end());
}

Value Call::returned_number() const {
  const EValue& result = *state_->stack.back();
  if (result.isBool()) return result.toBool();
  if (result.isInt()) return result.toInt();
  return result.isDouble() ? Value(result.toDouble()) : Value();
}

}  // namespace srgen::et
