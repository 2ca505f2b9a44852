#include "engine/values/walk.h"

namespace srgen {
namespace {

bool is_defined_tensor(const IValue& value) {
  return value.isTensor() && value.toTensor().defined();
}

void gather_tensors(const IValue& value, std::vector<Tensor>& found) {
  if (is_defined_tensor(value)) found.push_back(value.toTensor());
  if (!is_container(value)) return;
  for (const IValue& item : items_of(value)) gather_tensors(item, found);
}

}  // namespace

bool is_container(const IValue& value) {
  return value.isList() || value.isTuple() || value.isGenericDict() ||
         (value.isObject() && !value.isCustomClass());
}

Values items_of(const IValue& container) {
  if (container.isList()) return container.toListRef().vec();
  if (container.isTuple()) return container.toTupleRef().elements().vec();
  if (container.isObject()) return container.toObjectRef().slots();
  Values items;
  for (const auto& entry : container.toGenericDict()) {
    items.insert(items.end(), {entry.key(), entry.value()});
  }
  return items;
}

IValue with_items(const IValue& container, Values items) {
  if (container.isList()) {
    c10::impl::GenericList list(container.toList().elementType());
    for (IValue& item : items) list.push_back(std::move(item));
    return list;
  }
  if (container.isTuple()) {
    const auto type = container.toTupleRef().type();
    return type->name() ? c10::ivalue::Tuple::createNamed(std::move(items), type)
                        : c10::ivalue::Tuple::create(std::move(items));
  }
  if (container.isObject()) {
    const auto object = container.toObjectRef().copy();
    for (size_t i = 0; i < items.size(); ++i) object->setSlot(i, std::move(items[i]));
    return object;
  }
  const auto like = container.toGenericDict();
  c10::impl::GenericDict dict(like.keyType(), like.valueType());
  for (size_t i = 0; i < items.size(); i += 2) dict.insert(items[i], items[i + 1]);
  return dict;
}

std::string name_of_item(const IValue& container, size_t index) {
  if (container.isObject())
    return "attribute " + container.toObjectRef().type()->getAttributeName(index);
  return "item " + std::to_string(index);
}

IValue generic_list(c10::ArrayRef<IValue> items) {
  c10::impl::GenericList list(c10::AnyType::get());
  for (const IValue& item : items) list.push_back(item);
  return list;
}

IValue map_leaves(const IValue& value, const std::function<IValue(const IValue&)>& change) {
  if (!is_container(value)) return change(value);
  Values items = items_of(value);
  for (IValue& item : items) item = map_leaves(item, change);
  return with_items(value, std::move(items));
}

IValue map_tensors(const IValue& value, const std::function<Tensor(const Tensor&)>& change) {
  return map_leaves(value, [&](const IValue& leaf) {
    return is_defined_tensor(leaf) ? IValue(change(leaf.toTensor())) : leaf;
  });
}

std::vector<Tensor> tensors_in(const IValue& value) {
  std::vector<Tensor> found;
  gather_tensors(value, found);
  return found;
}

std::vector<Tensor> tensors_in(const Values& values) {
  std::vector<Tensor> found;
  for (const IValue& value : values) gather_tensors(value, found);
  return found;
}

bool is_plain(const Tensor& tensor) {
  return tensor.defined() && tensor.layout() == at::kStrided && !tensor.is_nested() &&
         !tensor.is_quantized() && tensor.has_storage() && !tensor._is_zerotensor() &&
         !tensor.unsafeGetTensorImpl()->is_python_dispatch();
}

bool holds_floats(const Tensor& tensor) {
  return is_plain(tensor) && (tensor.is_floating_point() || tensor.is_complex());
}

bool is_expanded(const Tensor& tensor) {
  for (int64_t dim = 0; is_plain(tensor) && dim < tensor.dim(); ++dim) {
    if (tensor.stride(dim) == 0 && tensor.size(dim) > 1) return true;
  }
  return false;
}

bool shares_memory(const Tensor& tensor, const std::vector<Tensor>& others) {
  return is_plain(tensor) && std::any_of(others.begin(), others.end(), [&](const Tensor& other) {
           return is_plain(other) && tensor.is_alias_of(other);
         });
}

}  // namespace srgen
