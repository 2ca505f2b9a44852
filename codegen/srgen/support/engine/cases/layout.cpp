// `layout=`: the same values, laid out otherwise in memory.
#include "engine/cases/axis.h"
#include "engine/inputs/layouts.h"
#include "engine/inputs/rejection.h"

namespace srgen {
namespace {

// A tensor that cannot take the layout comes back as it is.
Tensor with_layout(const Tensor& tensor, const std::string& layout) {
  const int64_t rank = tensor.dim();
  if (layout == "transposed") return transposed(tensor);
  if (layout == "column_major" && rank >= 2) return tensor.mT().contiguous().mT();
  if (layout == "offset") return at_an_offset(tensor);
  if (layout == "stepped" && rank > 0) {
    return stepped(tensor, rank - 1, at::MemoryFormat::Contiguous);
  }
  if (layout.starts_with("channels_last") && (rank == 4 || rank == 5)) {
    const auto format =
        rank == 4 ? at::MemoryFormat::ChannelsLast : at::MemoryFormat::ChannelsLast3d;
    return layout == "channels_last" ? tensor.contiguous(format) : stepped(tensor, 2, format);
  }
  if (layout == "conj" && tensor.is_complex()) return tensor.conj_physical().conj();
  if (layout == "neg" && (tensor.is_floating_point() || tensor.is_complex())) {
    return tensor.neg()._neg_view();
  }
  return tensor;
}

// Whether a tensor that was given the layout can have it.
bool shows(const Tensor& tensor, const std::string& layout) {
  if (!is_plain(tensor)) return false;
  if (layout == "conj" || layout == "neg")
    return layout == "conj" ? tensor.is_conj() : tensor.is_neg();
  if (layout == "offset") return tensor.storage_offset() > 0;
  if (layout.starts_with("channels_last")) return tensor.dim() == 4 || tensor.dim() == 5;
  if (layout == "expanded")
    return tensor.dim() > 0 && (tensor.stride(0) == 0 || tensor.size(0) < 2 || tensor.numel() == 0);
  return tensor.dim() >= (layout == "stepped" ? 1 : 2);
}

Labels layouts_for(const Offer& offer, const std::vector<size_t>& arguments) {
  std::set<std::string> layouts;
  for (const size_t index : arguments) {
    for (const Tensor& tensor : tensors_in(offer.inputs[index])) {
      if (!is_plain(tensor)) continue;
      layouts.insert("offset");
      if (tensor.dim() >= 1) layouts.insert("stepped");
      if (tensor.dim() >= 2) layouts.insert("transposed");
      if (tensor.dim() >= 3) layouts.insert("column_major");
      if (tensor.dim() == 4 || tensor.dim() == 5 ||
          (tensor.dim() == 3 && offer.usage.sizes.count("shape"))) {
        layouts.insert({"channels_last", "channels_last_slice"});
      }
      if (tensor.is_floating_point() || tensor.is_complex()) layouts.insert({"neg", "conj"});
      if (tensor.dim() >= 1 && offer.usage.free_data.count(offer.name_of(index)) &&
          !is_written(offer.input_spec.arguments()[index])) {
        layouts.insert("expanded");
      }
    }
  }
  return {layouts.begin(), layouts.end()};
}

const struct Layouts final : Axis {
  Layouts() : Axis(30) {}

  void offer(Offer& offer) const override {
    const std::vector<size_t>& arguments = offer.tensor_arguments;
    offer.add("layout", "", layouts_for(offer, arguments));
    if (arguments.size() < 2) return;
    for (size_t i = 0; i < std::min(arguments.size(), kTensorsVariedAlone); ++i) {
      offer.add("layout", offer.name_of(arguments[i]), layouts_for(offer, {arguments[i]}));
    }
  }

  void offer_for_buffer(Offer& offer, size_t index) const override {
    offer.add("layout", offer.name_of(index), layouts_for(offer, {index}));
    if (tensors_in(offer.inputs[index]).front().dim() > 0)
      offer.add("layout", offer.name_of(index), {"expanded"});
  }

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      if (term.axis == "layout") require_tensor_target(term, input_spec);
    }
  }

  bool has_effect(const Term& term, const Offer& made) const override {
    if (term.axis != "layout") return true;
    for (size_t i = 0; i < made.inputs.size(); ++i) {
      const std::string& name = made.name_of(i);
      if (term.target.empty() ? !made.is_varied(i) : term.target != name) continue;
      if (made.input_spec.spec.values.at(name)->is_fixed()) continue;
      for (const Tensor& tensor : made.tensors_of(name)) {
        if (shows(tensor, term.value)) return true;
      }
    }
    return false;
  }

  void style_buffer(const Site& site, BufferStyle& style) const override {
    style.keeps_sizes |= !site.own("layout").empty();
  }

  // Only a complex tensor can be conjugated.
  void style_draw(const Site& site, DrawStyle& style) const override {
    if (!style.dtype && !style.is_indices && site.terms.has_value("conj") &&
        !at::isComplexType(style.usual_dtype)) {
      style.dtype = at::kComplexFloat;
    }
  }

  void thin_out(const Site& site, IValue& value) const override {
    if (site.own_or_common("layout") == "expanded" && is_free_data(site.expression) &&
        !is_written(*site.input_spec.find_argument(site.name))) {
      value = map_tensors(value, expanded);
    }
  }

  void lay_out(const Site& site, Tensor& tensor) const override {
    const bool is_out = site.input_spec.find_argument(site.name)->is_out();
    const std::string& layout = is_out ? site.own("layout") : site.own_or_common("layout");
    if (layout.empty() || !is_plain(tensor) || site.expression.is_fixed()) return;
    if (is_out && layout == "expanded") tensor = overlapping(tensor);
    // Torch cannot negate or copy every dtype.
    tensor = call_reference([&] { return with_layout(tensor, layout); });
  }
} kLayouts;

}  // namespace
}  // namespace srgen
