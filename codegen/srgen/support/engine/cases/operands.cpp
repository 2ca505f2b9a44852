// `broadcast.NAME=` and `same.NAME=`: free tensors of one shape may broadcast, and can stand in
// for each other.
#include "engine/cases/axis.h"
#include "engine/inputs/rejection.h"

namespace srgen {
namespace {

Tensor shrunk_to_broadcast(const Tensor& tensor, const std::string& how) {
  if (how == "over_ragged") return tensor;  // the batch's builder knows which dimension that is
  return call_reference([&] {               // there may be no element, or no dimension, to take
    if (how == "scalar") return tensor.reshape({-1}).select(0, 0).clone();
    if (how == "lower_rank") return tensor.select(0, 0).clone();
    return tensor.narrow(-1, 0, 1).clone(at::MemoryFormat::Contiguous);
  });
}

void require_twin(const Term& term, const InputSpec& input_spec) {
  const c10::Argument& own = *input_spec.find_argument(term.target);
  const auto plain_type = [](const c10::Argument& argument) {
    const c10::TypePtr& type = argument.type();
    return type->kind() == c10::TypeKind::OptionalType ? type->containedType(0) : type;
  };
  Labels twins;
  for (const c10::Argument& other : input_spec.arguments()) {
    if (&other == &own || *plain_type(other) != *plain_type(own) ||
        (other.is_out() && !own.is_out()))
      continue;
    if (other.name() == term.value) return;
    twins.push_back(other.name());
  }
  throw bad_term(term, term.target + " can be the same as " +
                           (twins.empty() ? "no other argument" : joined(twins, ", ")));
}

const struct Operands final : Axis {
  Operands() : Axis(50) {}

  void offer(Offer& offer) const override {
    std::vector<size_t> free;
    for (const size_t index : offer.tensor_arguments) {
      if (offer.inputs[index].isTensor() && offer.usage.free_data.count(offer.name_of(index)) &&
          free.size() < kTensorsVariedAlone) {
        free.push_back(index);
      }
    }
    for (const size_t one : free) {
      const Tensor& tensor = offer.inputs[one].toTensor();
      const auto twin = std::find_if(free.begin(), free.end(), [&](size_t other) {
        return other != one && offer.inputs[other].toTensor().sizes() == tensor.sizes();
      });
      if (twin == free.end() || tensor.dim() == 0) continue;
      if (!is_written(offer.input_spec.arguments()[one])) {
        offer.add("broadcast", offer.name_of(one), {"size_one", "lower_rank", "scalar"});
      }
      if (*twin < one && offer.inputs[*twin].toTensor().dtype() == tensor.dtype()) {
        offer.add("same", offer.name_of(one), {offer.name_of(*twin)});
      }
    }
  }

  // A tensor of another shape would be resized, and its memory freed, while the op still needs it.
  void offer_for_buffer(Offer& offer, size_t index) const override {
    if (!offer.inputs[index].isTensor()) return;
    const Tensor& buffer = offer.inputs[index].toTensor();
    for (size_t other = 0; other < index; ++other) {
      if (!offer.inputs[other].isTensor()) continue;
      const Tensor& tensor = offer.inputs[other].toTensor();
      if (!tensor.defined() || !is_plain(tensor) || tensor.sizes() != buffer.sizes() ||
          tensor.dtype() != buffer.dtype())
        continue;
      // Indices that an op overwrites would lead it anywhere.
      const bool is_data = offer.is_varied(other) &&
                           !is_written(offer.input_spec.arguments()[other]) &&
                           !at::isIntegralType(tensor.scalar_type(), /*includeBool=*/false);
      const std::string& name = offer.name_of(other);
      if (is_data || offer.usage.free_data.count(name) || offer.input_spec.spec.is_buffer(name))
        offer.add("same", offer.name_of(index), {name});
    }
  }

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      if (term.axis != "same" && term.axis != "broadcast") continue;
      require_tensor_target(term, input_spec);
      if (term.axis == "same") {
        require_twin(term, input_spec);
      } else if (input_spec.find_argument(term.target)->is_out()) {
        throw bad_term(term, "an out= argument does not broadcast");
      }
    }
  }

  bool has_effect(const Term& term, const Offer& made) const override {
    return (term.axis != "same" && term.axis != "broadcast") ||
           !made.tensors_of(term.target).empty();
  }

  std::optional<IValue> substitute(const Site& site, const Evaluate& evaluate) const override {
    if (site.own("same").empty()) return {};
    return evaluate({Node::Kind::kReference, site.own("same"), {}, {}});
  }

  void resize(const Site& site, IValue& value) const override {
    const std::string& how = site.own("broadcast");
    if (how.empty()) return;
    value = map_tensors(value, [&](const Tensor& full) { return shrunk_to_broadcast(full, how); });
  }

  // Laying them out has made two tensors of one.
  void finish(const Case& terms, const InputSpec& input_spec, Values& arguments) const override {
    for (const Term& term : terms.terms()) {
      if (term.axis != "same" || term.run != 0) continue;
      arguments[input_spec.index_of(term.target).value()] =
          arguments[input_spec.index_of(term.value).value()];
    }
  }
} kOperands;

}  // namespace
}  // namespace srgen
