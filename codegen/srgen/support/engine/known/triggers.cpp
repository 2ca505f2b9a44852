#include "engine/known/triggers.h"

#include "engine/known/symptoms.h"
#include "engine/values/extremes.h"

namespace srgen {
namespace triggers {
namespace {

// Unlike is_contiguous(), this minds dimensions of size 1, as some kernels do.
bool has_other_strides(const Tensor& tensor) {
  return tensor.strides() != c10::IntArrayRef(c10::contiguous_strides(tensor.sizes()));
}

const Node kEveryArgument{Node::Kind::kReference, "", {}, {}};

bool lazy_bit(const Call& call, const Node& word) {
  const auto is_lazy = [](const Tensor& tensor) { return tensor.is_neg() || tensor.is_conj(); };
  return std::ranges::any_of(call.plain_tensors_at(call.inputs_of(word)), is_lazy) ||
         std::ranges::any_of(call.plain_tensors_at(call.buffers_of(word)), is_lazy);
}

bool promotion(const Call& call, const Node& word) {
  const std::vector<Tensor> inputs = call.plain_tensors_at(call.inputs_of(word));
  const std::vector<Tensor> results = tensors_in(call.results);
  return !inputs.empty() && !results.empty() && inputs[0].dtype() != results[0].dtype();
}

bool strided_input(const Call& call, const Node& word) {
  return std::ranges::any_of(call.plain_tensors_at(call.inputs_of(word)), has_other_strides);
}

bool strided_buffer(const Call& call, const Node& word) {
  return std::ranges::any_of(call.plain_tensors_at(call.buffers_of(word)), has_other_strides);
}

bool expanded_buffer(const Call& call, const Node& word) {
  return std::ranges::any_of(call.plain_tensors_at(call.buffers_of(word)), is_expanded);
}

bool misshapen_buffer(const Call& call, const Node& word) {
  return !call.results.empty() && std::ranges::any_of(call.buffers_of(word), [&](size_t buffer) {
    return !std::ranges::equal(tensors_in(call.arguments[buffer]),
                               tensors_in(call.result_for(buffer)), {}, &Tensor::sizes,
                               &Tensor::sizes);
  });
}

bool input_as_buffer(const Call& call, const Node& word) {
  const std::vector<Tensor> buffers = call.plain_tensors_at(call.buffers_of(kEveryArgument));
  return std::ranges::any_of(call.plain_tensors_at(call.inputs_of(word)),
                             [&](const Tensor& input) { return shares_memory(input, buffers); });
}

bool shared_buffer(const Call& call, const Node& word) {
  std::vector<Tensor> earlier;
  for (const Tensor& buffer : call.plain_tensors_at(call.buffers_of(word))) {
    if (shares_memory(buffer, earlier)) return true;
    earlier.push_back(buffer);
  }
  return false;
}

bool overlapping_write(const Call& call, const Node&) {
  return writes_over_an_input(call.input_spec, {call.arguments});
}

Values inputs_named(const Call& call, const Node& word) {
  const std::vector<Tensor> tensors = call.plain_tensors_at(call.inputs_of(word));
  return {tensors.begin(), tensors.end()};
}

bool non_finite(const Call& call, const Node& word) {
  return has_non_finite_values(inputs_named(call, word));
}

bool extreme(const Call& call, const Node& word) {
  return has_extreme_values(inputs_named(call, word));
}

bool half_precision(const Call& call, const Node& word) {
  return std::ranges::any_of(call.plain_tensors_at(call.inputs_of(word)), [](const Tensor& one) {
    return at::isReducedFloatingType(one.scalar_type());
  });
}

bool number_out_of_range(const Call& call, const Node& word) {
  bool is_found = false;
  for (const size_t position : call.numbers_of(word)) {
    map_leaves(call.arguments[position], [&](const IValue& number) {
      is_found |= call.is_out_of_range(number);
      return number;
    });
  }
  return is_found;
}

bool empty_input(const Call& call, const Node& word) {
  return std::ranges::any_of(call.plain_tensors_at(call.inputs_of(word)),
                             [](const Tensor& one) { return one.numel() == 0; });
}

bool storageless_result(const Call& call, const Node&) {
  return std::ranges::any_of(call.results, [](const IValue& result) {
    return result.isTensor() && (!result.toTensor().defined() || !result.toTensor().has_storage());
  });
}

const std::map<std::string, bool (*)(const Call&, const Node&)> kByName = {
#define SRGEN_TRIGGER(name) {#name, name},
#include "srgen/vocabulary.def"
};

}  // namespace
}  // namespace triggers

bool is_triggered(const Divergence& fault, const Call& call) {
  if (!fault.trigger) return !predicts_the_right_result(fault, call);
  const auto word = triggers::kByName.find(fault.trigger->name);
  if (word != triggers::kByName.end()) return word->second(call, *fault.trigger);
  const std::optional<IValue> holds = call.evaluate(*fault.trigger);
  if (!holds || !holds->isTensor()) return holds && holds->isScalar() && holds->toScalar().toBool();
  return !holds->toTensor().is_meta() && holds->toTensor().any().item<bool>();
}

}  // namespace srgen
