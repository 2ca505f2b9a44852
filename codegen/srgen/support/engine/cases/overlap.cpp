// `overlap.NAME=`: the tensor that an op writes shares some of its memory with an input, or among
// its own elements.
#include "engine/cases/axis.h"
#include "engine/inputs/layouts.h"
#include "engine/inputs/rejection.h"

namespace srgen {
namespace {

// The first input that may hold any values.
std::optional<size_t> overlapped_input(const InputSpec& input_spec) {
  for (size_t i = 0; i < input_spec.arguments().size(); ++i) {
    const c10::Argument& argument = input_spec.arguments()[i];
    if (argument.type()->cast<c10::TensorType>() && !is_written(argument) &&
        is_free_data(*input_spec.spec.values.at(argument.name()))) {
      return i;
    }
  }
  return {};
}

bool are_alike(const IValue& one, const IValue& other) {
  return one.isTensor() && other.isTensor() && is_plain(one.toTensor()) &&
         is_plain(other.toTensor()) && !compare(one, other, {Comparison::kMetadata});
}

const struct Overlaps final : Axis {
  Overlaps() : Axis(55) {}

  void offer(Offer& offer) const override {
    const auto input = overlapped_input(offer.input_spec);
    for (const size_t i : offer.tensor_arguments) {
      const std::string& name = offer.name_of(i);
      if (!is_written(offer.input_spec.arguments()[i]) || !offer.inputs[i].isTensor() ||
          !offer.usage.free_data.count(name) || offer.input_spec.spec.functional.empty()) {
        continue;
      }
      offer.add("overlap", name, {"itself"});
      if (input && are_alike(offer.inputs[i], offer.inputs[*input]))
        offer.add("overlap", name, {"shifted", "column"});
    }
  }

  void offer_for_buffer(Offer& offer, size_t index) const override {
    const auto input = overlapped_input(offer.input_spec);
    if (input && are_alike(offer.inputs[index], offer.inputs[*input]))
      offer.add("overlap", offer.name_of(index), {"shifted"});
  }

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      if (term.axis != "overlap") continue;
      const c10::Argument* argument = input_spec.find_argument(term.target);
      if (!argument || !is_written(*argument) || !argument->type()->cast<c10::TensorType>())
        throw bad_term(term, term.target + " is no tensor that the op writes");
      if (argument->is_out() && term.value != "shifted")
        throw bad_term(term, "an out= buffer can only be shifted");
      if (term.value != "itself" && !overlapped_input(input_spec))
        throw bad_term(term, "no other input may hold any values");
    }
  }

  void style_buffer(const Site& site, BufferStyle& style) const override {
    style.keeps_sizes |= !site.own("overlap").empty();
  }

  // The input keeps its values, since an out= form's right results come of them.
  void finish(const Case& terms, const InputSpec& input_spec, Values& arguments) const override {
    for (const Term& term : terms.terms()) {
      if (term.axis != "overlap") continue;
      IValue& written = arguments[input_spec.index_of(term.target).value()];
      const Tensor tensor = written.toTensor();
      if (input_spec.spec.is_buffer(term.target) && tensor.numel() == 0) continue;  // a stand-in
      reject_unless(is_plain(tensor) && tensor.dim() > 0 && tensor.numel() > 1, term.target,
                    " has too few elements to overlap");
      if (term.value == "itself") {
        written = overlapping(tensor);
        continue;
      }
      IValue& input = arguments[overlapped_input(input_spec).value()];
      reject_unless(are_alike(written, input), "the two tensors differ in shape or dtype");
      if (term.value == "column") {
        input = tensor.narrow(tensor.dim() > 1, 0, 1);
        continue;
      }
      call_reference([&] {
        const Tensor memory = tensor.new_empty({tensor.numel() + 1});
        const auto from = [&](int64_t start) {
          return memory.narrow(0, start, tensor.numel()).view(tensor.sizes());
        };
        written = from(1).copy_(tensor);
        input = from(0).copy_(input.toTensor());
      });
    }
  }
} kOverlaps;

}  // namespace
}  // namespace srgen
