// What generated Static Runtime kernels share: reading inputs, and reusing output buffers.
#pragma once

#include <c10/core/DefaultDtype.h>
#include <torch/csrc/jit/runtime/static/ops.h>

#include <atomic>

namespace srgen::kernels {

using torch::jit::Node;
using torch::jit::ProcessedNode;
using torch::jit::SROperator;

// Not Node::matches, which goes by types and so takes an int for a Scalar.
inline bool is_overload(Node* node, const char* overload) {
  const c10::FunctionSchema* schema = node->maybeSchema();
  return schema && schema->overload_name() == overload;
}

inline std::optional<at::DimVector> optional_ints(const c10::IValue& value) {
  return value.isNone() ? std::nullopt : std::optional(value.toDimVector());
}

inline std::optional<std::vector<double>> optional_floats(const c10::IValue& value) {
  return value.isNone() ? std::nullopt : std::optional(value.toDoubleVector());
}

inline at::OptionalIntArrayRef borrowed(const std::optional<at::DimVector>& ints) {
  return ints ? at::OptionalIntArrayRef(at::IntArrayRef(*ints)) : std::nullopt;
}

inline c10::SymIntArrayRef symbolic(const at::DimVector& ints) {
  return c10::fromIntArrayRefSlow(ints);
}

inline at::OptionalSymIntArrayRef symbolic(const std::optional<at::DimVector>& ints) {
  return ints ? at::OptionalSymIntArrayRef(symbolic(*ints)) : std::nullopt;
}

inline bool is_strided_cpu(const at::Tensor& tensor) {
  return tensor.is_cpu() && tensor.layout() == at::kStrided && !tensor.is_nested();
}

inline bool is_dense_cpu(const at::Tensor& tensor) {
  return is_strided_cpu(tensor) && !tensor.is_quantized();
}

// An out= form casts to its buffer's dtype, which an earlier run chose. So a node may reuse its
// buffers only while nothing that can decide a dtype has changed.
class InputHistory {
 public:
  explicit InputHistory(const c10::FunctionSchema& schema) {
    for (const c10::Argument& argument : schema.arguments()) {
      const c10::TypePtr& type = argument.real_type();
      const auto optional = type->cast<c10::OptionalType>();
      const c10::TypeKind kind = (optional ? optional->getElementType() : type)->kind();
      is_option_.push_back(kind == c10::TypeKind::ScalarTypeType ||
                           kind == c10::TypeKind::LayoutType || kind == c10::TypeKind::BoolType ||
                           kind == c10::TypeKind::DeviceObjType);
    }
  }

  // Records a run. True if it and every run before had the same dense CPU types.
  bool is_steady(const ProcessedNode& node) {
    const size_t now = fingerprint(node);
    size_t before = seen_.load(std::memory_order_relaxed);
    if (before == kNoRun && seen_.compare_exchange_strong(before, now)) before = now;
    if (before != now && before != kUnsteady) seen_ = kUnsteady;
    return before == now && now != kUnsteady;
  }

 private:
  static constexpr size_t kNoRun = 0, kUnsteady = 1;

  size_t fingerprint(const ProcessedNode& node) const {
    size_t hash = static_cast<size_t>(c10::get_default_dtype_as_scalartype());
    bool is_dense = true;
    const auto add = [&](size_t part) { hash = (hash ^ part) * 0x100000001b3 + 1; };
    const auto add_tensor = [&](const at::Tensor& tensor) {
      if (!tensor.defined()) return add(0);
      is_dense &= is_dense_cpu(tensor);
      // Type promotion ranks a tensor with no dimensions below the others.
      const size_t rank = tensor.dim() ? 1 : 2 + tensor.unsafeGetTensorImpl()->is_wrapped_number();
      add(static_cast<size_t>(tensor.scalar_type()) * 4 + rank);
    };
    for (uint32_t i = 0; i < is_option_.size(); ++i) {
      const c10::IValue& input = node.Input(i);
      if (input.isTensor()) {
        add_tensor(input.toTensor());
      } else if (input.isTensorList()) {
        for (const c10::IValue& item : input.toListRef()) add_tensor(item.toTensor());
      } else if (is_option_[i] && !input.isNone()) {
        add(c10::IValue::hash(input) + 1);
      } else {
        add(input.isInt() + 2 * input.isDouble() + 4 * input.isBool() +
            8 * input.isComplexDouble());
      }
    }
    return is_dense ? hash | 2 : kUnsteady;
  }

  std::vector<bool> is_option_;
  std::atomic<size_t> seen_ = kNoRun;  // the runtimes of one module share it, from any thread
};

// One run of an out-variant kernel.
class Call {
 public:
  Call(ProcessedNode& node, InputHistory& history) : node_(node) {
    has_buffers_ = history.is_steady(node);
    for (const c10::IValue& output : node.outputs()) {
      has_buffers_ = has_buffers_ && output.isTensor() && is_dense_cpu(output.toTensor());
    }
  }

  // Spelled as in ProcessedNode, so that out variants and views read their inputs alike.
  const c10::IValue& Input(uint32_t index) const { return node_.Input(index); }

  // Whether an earlier run left a buffer of the right type for each result.
  bool has_buffers() const { return has_buffers_; }

  at::Tensor& buffer(uint32_t index) {
    at::Tensor& tensor = node_.Output(index).toTensor();
    torch::jit::fastResizeToZero(tensor);
    return tensor;
  }

  // Stores what the functional op returned.
  void keep(at::Tensor&& result) { store(0, std::move(result)); }

  template <class... Tensors>
  void keep(std::tuple<Tensors...>&& results) {
    uint32_t index = 0;
    std::apply([&](auto&... result) { (store(index++, std::move(result)), ...); }, results);
  }

 private:
  // The planner frees and replaces a result's memory, so no input or other result may share it.
  static bool is_own_memory(const at::Tensor& result) {
    return result.use_count() == 1 && result.storage().use_count() == 1 &&
           result.storage().resizable() && result.storage_offset() == 0 && !result.is_conj() &&
           !result.is_neg();
  }

  C10_NOINLINE void store(uint32_t index, at::Tensor result) {
    // The planner would throw on these from a destructor, and so end the process.
    TORCH_CHECK(result.defined() && is_strided_cpu(result), node_.node()->kind().toQualString(),
                " gave a result that is not a strided CPU tensor; turn enable_out_variant off");
    if (!is_own_memory(result)) result = result.clone();
    c10::IValue& output = node_.Output(index);
    if (output.isNone()) {
      output = std::move(result);
      return;
    }
    // A list or tuple of managed tensors is built once, and keeps pointing at this one.
    TORCH_CHECK(output.toTensor().is_quantized() == result.is_quantized(),
                "a result cannot be quantized in only some runs");
    output.toTensor().unsafeGetTensorImpl()->shallow_copy_from(result.getIntrusivePtr());
  }

  ProcessedNode& node_;
  bool has_buffers_;
};

using Kernel = void (*)(Call&);

inline SROperator out_variant(Node* node, Kernel kernel) {
  return [kernel, history = std::make_shared<InputHistory>(node->schema())](ProcessedNode* run) {
    Call call(*run, *history);
    kernel(call);
  };
}

inline SROperator native_kernel(void (*kernel)(ProcessedNode&)) {
  return [kernel](ProcessedNode* run) { kernel(*run); };
}

}  // namespace srgen::kernels
