// `buffer.NAME=`: the shape of an out= argument, which is otherwise resized to zero.
#include "engine/cases/axis.h"
#include "engine/inputs/rejection.h"

namespace srgen {
namespace {

const struct BufferShapes final : Axis {
  BufferShapes() : Axis(15) {}

  void offer_for_buffer(Offer& offer, size_t index) const override {
    Labels shapes = listed_values("buffer");
    if (tensors_in(offer.inputs[index]).front().numel() < 2) std::erase(shapes, "smaller");
    offer.add("buffer", offer.name_of(index), shapes);
  }

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      if (term.axis == "buffer" && !input_spec.spec.is_buffer(term.target)) {
        throw bad_term(term, term.target + " is no out= argument that srgen fills");
      }
    }
  }

  bool has_effect(const Term& term, const Offer& made) const override {
    return term.axis != "buffer" || std::ranges::any_of(made.tensors_of(term.target), is_plain);
  }

  void style_buffer(const Site& site, BufferStyle& style) const override {
    const std::string& shape = site.own("buffer");
    if (shape.empty()) return;
    style.keeps_sizes = true;
    std::vector<int64_t>& sizes = style.sizes;
    if (shape == "larger") {
      sizes.insert(sizes.begin(), 2);  // the result broadcasts to it, so a mere copy is accepted
    } else if (shape == "smaller") {
      const auto longest = std::ranges::max_element(sizes);
      reject_unless(longest != sizes.end() && *longest > 1, site.name, " cannot be smaller");
      --*longest;
    } else if (shape == "reshaped" && sizes.size() < 2) {
      sizes.push_back(1);
    } else if (shape == "reshaped") {
      sizes = {c10::multiply_integers(sizes)};
    }
  }
} kBufferShapes;

}  // namespace
}  // namespace srgen
