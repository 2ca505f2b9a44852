// `dtype=` for drawn data, and `index=` for indices.
#include "engine/cases/axis.h"
#include "engine/values/print.h"

namespace srgen {
namespace {

bool holds_indices(const Tensor& tensor) {
  return is_plain(tensor) && at::isIntegralType(tensor.scalar_type(), /*includeBool=*/false);
}

// Each argument, or item of a list, that holds int64 indices.
Labels places_of_indices(const Offer& offer) {
  Labels places;
  for (const size_t index : offer.tensor_arguments) {
    const std::string& name = offer.name_of(index);
    const std::vector<Tensor> tensors = tensors_in(offer.inputs[index]);
    for (size_t item = 0; item < tensors.size() && !offer.usage.typed_draws.count(name); ++item) {
      if (!holds_indices(tensors[item]) || tensors[item].scalar_type() != at::kLong) continue;
      places.push_back(offer.inputs[index].isTensor() ? name : c10::str(name, ".", item));
    }
  }
  return places;
}

// One to which a result may be cast, and one to which it may not.
Labels other_dtypes(const Tensor& result) {
  if (result.is_complex()) return {"complex128", "float32"};
  if (result.is_floating_point()) return {"float64", "int64"};
  return {"float64", "int32", "bool"};
}

const struct Dtypes final : Axis {
  Dtypes() : Axis(20) {}

  void offer(Offer& offer) const override {
    const auto& typed_draws = offer.usage.typed_draws;
    if (offer.usage.has_indices) offer.add("index", "", {"int32"});
    const Labels places = places_of_indices(offer);
    for (size_t i = 0; places.size() > 1 && i < std::min(places.size(), kTensorsVariedAlone); ++i) {
      offer.add("index", places[i], {"int32"});
    }
    if (typed_draws.empty()) return;
    offer.add("dtype", "",
              {"float64", "float16", "bfloat16", "int64", "int32", "int16", "int8", "uint8", "bool",
               "complex64", "complex128"});
    const std::vector<Tensor> tensors = tensors_in(offer.inputs);
    if (!tensors.empty() && tensors[0].scalar_type() != at::kFloat) {
      offer.add("dtype", "", {"float32"});
    }
    const Labels mixed = {"float64", "float16", "int64", "complex64"};
    size_t varied = 0;
    for (const size_t index : offer.tensor_arguments) {
      const std::string& name = offer.name_of(index);
      const auto draws = typed_draws.find(name);
      if (draws == typed_draws.end() || ++varied > kTensorsVariedAlone) continue;
      if (typed_draws.size() > 1) {
        offer.add("dtype", name, mixed);
      } else if (is_container(offer.inputs[index]) && draws->second > 1) {
        offer.add("dtype", name + ".0", mixed);
        offer.add("dtype", name + ".1", mixed);
      }
    }
  }

  void offer_for_buffer(Offer& offer, size_t index) const override {
    const Tensor result = tensors_in(offer.inputs[index]).front();
    Labels dtypes = other_dtypes(result);
    std::erase(dtypes, dtype_name(result.scalar_type()));
    offer.add("dtype", offer.name_of(index), dtypes);
  }

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      const c10::Argument* argument = input_spec.find_argument(term.argument());
      if (term.axis == "index") require_tensor_target(term, input_spec);
      // A shared value may have draws too.
      if ((term.axis != "dtype" && term.axis != "index") || !argument) continue;
      require_tensor_target(term, input_spec);
      if (!term.position().empty() &&
          argument->type()->isSubtypeOf(*c10::OptionalType::ofTensor())) {
        throw bad_term(term, term.argument() + " is not a list");
      }
    }
  }

  bool has_effect(const Term& term, const Offer& made) const override {
    const Usage& usage = made.usage;
    if (term.axis == "index" && term.target.empty()) return usage.has_indices;
    if (term.axis == "index") {
      const std::vector<Tensor> tensors = made.tensors_of(term.argument());
      if (term.position().empty()) return std::ranges::any_of(tensors, holds_indices);
      const size_t position = std::stoul(term.position());
      return position < tensors.size() && holds_indices(tensors[position]);
    }
    if (term.axis != "dtype") return true;
    if (term.target.empty()) return !usage.typed_draws.empty() || usage.has_case_dtype;
    const std::string name = term.argument();
    const c10::Argument* argument = made.input_spec.find_argument(name);
    const std::vector<Tensor> tensors = argument ? made.tensors_of(name) : std::vector<Tensor>{};
    const size_t draws = usage.typed_draws.count(name) ? usage.typed_draws.at(name) : 0;
    const size_t position = term.position().empty() ? 0 : std::stoul(term.position());
    if (const size_t items = std::max(draws, tensors.size()); position > 0 && position >= items) {
      throw bad_term(term, c10::str("the positions in ", name, " are those below ", items));
    }
    if (argument && position >= tensors.size()) return false;
    if (!argument || !argument->is_out()) return position < draws;
    return dtype_name(tensors[position].scalar_type()) == term.value;
  }

  // One argument's indices are cast, not drawn anew, as they may be derived from others.
  void resize(const Site& site, IValue& value) const override {
    const auto is_own = [&](const Term& term) {
      return term.axis == "index" && term.argument() == site.name;
    };
    if (std::ranges::none_of(site.terms.terms(), is_own)) return;
    int position = 0;
    value = map_tensors(value, [&](const Tensor& tensor) {
      const std::string& item = site.terms.get("index", c10::str(site.name, ".", position++));
      const std::string& name = item.empty() ? site.own("index") : item;
      if (name.empty() || !holds_indices(tensor)) return tensor;
      return tensor.to(named_constant(name)->toScalarType());
    });
  }

  // A term for all arguments is about the inputs, whose result the buffer follows.
  void style_buffer(const Site& site, BufferStyle& style) const override {
    const std::string& item =
        site.terms.get("dtype", site.name + "." + std::to_string(style.position));
    const std::string& name = item.empty() ? site.own("dtype") : item;
    if (!name.empty()) style.dtype = named_constant(name)->toScalarType();
  }

  void style_draw(const Site& site, DrawStyle& style) const override {
    const std::string* name = &site.terms.get("index");
    if (!style.is_indices) {
      name = &site.terms.get("dtype", site.name + "." + std::to_string(style.position));
      if (name->empty()) name = &site.own_or_common("dtype");
    }
    if (!name->empty()) style.dtype = named_constant(*name)->toScalarType();
  }
} kDtypeAxis;

}  // namespace
}  // namespace srgen
