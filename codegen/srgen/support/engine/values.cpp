#include "engine/values.h"

namespace srgen {
namespace {

constexpr int64_t kElementsShown = 6;

const std::map<std::string, at::ScalarType>& dtypes_by_name() {
  static const std::map<std::string, at::ScalarType> kDtypes = {
      {"float16", at::kHalf},
      {"bfloat16", at::kBFloat16},
      {"float32", at::kFloat},
      {"float64", at::kDouble},
      {"float8_e4m3fn", at::kFloat8_e4m3fn},
      {"float8_e5m2", at::kFloat8_e5m2},
      {"int8", at::kChar},
      {"uint8", at::kByte},
      {"int16", at::kShort},
      {"int32", at::kInt},
      {"int64", at::kLong},
      {"uint64", at::kUInt64},
      {"bool", at::kBool},
      {"complex64", at::kComplexFloat},
      {"complex128", at::kComplexDouble},
      {"qint8", at::kQInt8},
      {"quint8", at::kQUInt8},
      {"qint32", at::kQInt32}};
  return kDtypes;
}

Tensor tensor_over(c10::Storage storage, c10::DispatchKeySet keys, caffe2::TypeMeta dtype) {
  return at::detail::make_tensor<c10::TensorImpl>(std::move(storage), keys, dtype);
}

// FBGEMM's packed weights are byte tensors that it recognises by their deleter.
bool owns_an_object(const Tensor& tensor) {
  return tensor.is_cpu() && tensor.scalar_type() == at::kByte && tensor.storage().nbytes() > 0 &&
         tensor.storage().data_ptr().get_deleter() != c10::GetCPUAllocator()->raw_deleter();
}

void describe_tensor(std::ostream& out, const Tensor& tensor) {
  if (!tensor.defined()) {
    out << "undefined tensor";
    return;
  }
  if (tensor.is_nested()) {
    out << "nested " << describe(tensor.unbind());
    return;
  }
  out << dtype_name(tensor.scalar_type()) << tensor.sizes();
  if (!tensor.is_cpu()) out << " on " << tensor.device();
  if (tensor.layout() != at::kStrided) out << " " << tensor.layout();
  if (!is_plain(tensor)) return;
  if (!tensor.is_contiguous()) out << " strides " << tensor.strides();
  if (tensor.storage_offset() != 0) out << " offset " << tensor.storage_offset();
  if (tensor.is_conj()) out << " conj";
  if (tensor.is_neg()) out << " neg";
  if (tensor.is_meta() || tensor.numel() == 0) return;
  const Tensor flat = tensor.reshape({-1});
  for (int64_t i = 0; i < std::min(flat.numel(), kElementsShown); ++i) {
    out << (i == 0 ? " = " : ", ") << flat[i].item();
  }
  if (flat.numel() > kElementsShown) out << ", ...";
}

}  // namespace

bool is_plain(const Tensor& tensor) {
  return tensor.defined() && tensor.layout() == at::kStrided && !tensor.is_nested() &&
         !tensor.is_quantized() && tensor.has_storage() && !tensor._is_zerotensor() &&
         !tensor.unsafeGetTensorImpl()->is_python_dispatch();
}

std::vector<Tensor> tensors_in(const IValue& value) {
  if (value.isList()) return tensors_in(value.toListRef().vec());
  if (value.isTuple()) return tensors_in(value.toTupleRef().elements().vec());
  if (value.isTensor() && value.toTensor().defined()) return {value.toTensor()};
  return {};
}

std::vector<Tensor> tensors_in(const Values& values) {
  std::vector<Tensor> found;
  for (const IValue& value : values) {
    for (Tensor& tensor : tensors_in(value)) found.push_back(std::move(tensor));
  }
  return found;
}

IValue map_tensors(const IValue& value, const std::function<Tensor(const Tensor&)>& change) {
  if (value.isTensor() && value.toTensor().defined()) return change(value.toTensor());
  if (!value.isList()) return value;
  c10::impl::GenericList changed(value.toList().elementType());
  for (const IValue& item : value.toListRef()) changed.push_back(map_tensors(item, change));
  return changed;
}

IValue generic_list(c10::ArrayRef<IValue> items) {
  c10::impl::GenericList list(c10::AnyType::get());
  for (const IValue& item : items) list.push_back(item);
  return list;
}

Tensor storage_bytes(const Tensor& tensor) {
  const auto keys = tensor.key_set() -
                    c10::DispatchKeySet({c10::DispatchKey::Conjugate, c10::DispatchKey::Negative});
  Tensor bytes = tensor_over(tensor.storage(), keys, caffe2::TypeMeta::Make<uint8_t>());
  bytes.unsafeGetTensorImpl()->set_sizes_contiguous(
      {static_cast<int64_t>(tensor.storage().nbytes())});
  return bytes;
}

Values replicate(const Values& values) {
  std::map<const void*, Tensor> copies;  // by TensorImpl, and by StorageImpl
  const auto copy_of = [&](const Tensor& tensor) {
    Tensor& copy = copies[tensor.unsafeGetTensorImpl()];
    if (copy.defined()) return copy;
    if (!is_plain(tensor)) return copy = tensor.clone();
    if (owns_an_object(tensor)) return copy = tensor;
    Tensor& bytes = copies[tensor.storage().unsafeGetStorageImpl()];
    if (!bytes.defined()) bytes = storage_bytes(tensor).clone();
    copy = tensor_over(bytes.storage(), tensor.key_set(), tensor.dtype());
    copy.unsafeGetTensorImpl()->set_sizes_and_strides(tensor.sizes(), tensor.strides(),
                                                      tensor.storage_offset());
    return copy;
  };
  Values replica;
  for (const IValue& value : values) {
    replica.push_back(value.isGenerator() ? IValue(value.toGenerator().clone())
                                          : map_tensors(value, copy_of));
  }
  return replica;
}

std::string dtype_name(at::ScalarType dtype) {
  for (const auto& [name, candidate] : dtypes_by_name()) {
    if (candidate == dtype) return name;
  }
  return c10::toString(dtype);
}

std::optional<IValue> named_constant(const std::string& name) {
  static const std::map<std::string, IValue> kOthers = {
      {"inf", std::numeric_limits<double>::infinity()},
      {"nan", std::numeric_limits<double>::quiet_NaN()},
      {"strided", at::kStrided},
      {"sparse_coo", at::kSparse},
      {"sparse_csr", at::kSparseCsr},
      {"sparse_csc", at::kSparseCsc},
      {"sparse_bsr", at::kSparseBsr},
      {"sparse_bsc", at::kSparseBsc},
      {"contiguous_format", at::MemoryFormat::Contiguous},
      {"preserve_format", at::MemoryFormat::Preserve},
      {"channels_last", at::MemoryFormat::ChannelsLast},
      {"channels_last_3d", at::MemoryFormat::ChannelsLast3d}};
  if (const auto dtype = dtypes_by_name().find(name); dtype != dtypes_by_name().end()) {
    return IValue(dtype->second);
  }
  if (const auto other = kOthers.find(name); other != kOthers.end()) return other->second;
  return std::nullopt;
}

std::string describe(const IValue& value) {
  std::ostringstream out;
  if (value.isTensor()) {
    describe_tensor(out, value.toTensor());
  } else if (value.isList() && !tensors_in(value).empty()) {
    const char* separator = "[";
    for (const IValue& item : value.toListRef()) {
      out << std::exchange(separator, "; ") << describe(item);
    }
    out << "]";
  } else {
    out << value;
  }
  return out.str();
}

std::string message_of(const std::exception& error) {
  constexpr size_t kLongest = 400;  // the dispatcher's errors go on to list every backend
  const auto* torch_error = dynamic_cast<const c10::Error*>(&error);
  const std::string message = torch_error ? torch_error->what_without_backtrace() : error.what();
  return message.size() > kLongest ? message.substr(0, kLongest) + "..." : message;
}

}  // namespace srgen
