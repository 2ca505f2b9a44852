#include "engine/variations.h"

#include "engine/labels.h"
#include "engine/reference.h"
#include "engine/values.h"

namespace srgen {
namespace {

using Labels = std::vector<std::string>;

// One-at-a-time variations stop after this many tensors; an RNN cell has a dozen.
constexpr size_t kTensorsVariedAlone = 4;

Labels dimension_labels(const c10::TypePtr& type, int64_t rank) {
  const bool is_list = type->kind() == c10::TypeKind::ListType;
  Labels labels;
  for (int64_t dim = -rank; dim < rank; ++dim) {
    labels.push_back(std::to_string(dim) + (is_list ? ":" : ""));
  }
  if (!is_list) return labels;
  labels.push_back(label_of(generic_list({})));
  if (rank >= 2) labels.insert(labels.end(), {"0:1", "-1:0"});
  if (rank >= 3) labels.push_back("0:1:2");
  return labels;
}

Labels labels_by_type(const c10::TypePtr& type, const IValue& base) {
  switch (type->kind()) {
    case c10::TypeKind::BoolType:
      return {"False", "True"};
    case c10::TypeKind::NumberType:
      return {"3", "1.5", "-2", "0"};
    case c10::TypeKind::FloatType:
      if (!base.isDouble()) return {};
      return {label_of(base.toDouble() == 0 ? 0.25 : base.toDouble() / 2)};
    case c10::TypeKind::ScalarTypeType:
      return {"float32", "float64", "float16", "int64", "bool", "complex64"};
    case c10::TypeKind::MemoryFormatType:
      return {"contiguous_format", "preserve_format", "channels_last"};
    default:
      return {};
  }
}

class Variations {
 public:
  Variations(const Subject& subject, const Settings& settings) : subject_(subject) {
    const Case base(kBaseCase);
    inputs_ = Reference(subject, base, settings).inputs(kSmall, 0, &usage_);
    for (size_t i = 0; i < inputs_.size(); ++i) {
      if (is_varied(i) && !tensors_in(inputs_[i]).empty()) tensor_arguments_.push_back(i);
    }
  }

  Labels list() {
    for (const auto& named : subject_.spec().named_cases) add("case", "", {named.first});
    add_dtypes();
    add_layouts();
    add_shapes();
    add_pairs();
    if (usage_.has_free_values) add("values", "", kValuePatterns);
    add_choices();
    for (size_t i = 0; i < inputs_.size(); ++i) {
      if (is_varied(i)) add_argument_values(subject_.arguments()[i], inputs_[i]);
    }
    add_graphs();
    return ids_;
  }

 private:
  const std::string& name_of(size_t index) const { return subject_.arguments()[index].name(); }

  bool is_varied(size_t index) const {
    return !subject_.arguments()[index].is_out() &&
           !subject_.spec().values.at(name_of(index))->calls("fixed");
  }

  void add(const char* axis, const std::string& target, const Labels& values) {
    for (const std::string& value : values) {
      const std::string id = Term{axis, target, value}.text();
      if (std::find(ids_.begin(), ids_.end(), id) == ids_.end()) ids_.push_back(id);
    }
  }

  void add_dtypes() {
    if (usage_.has_indices) add("index", "", {"int32"});
    if (usage_.typed_draws.empty()) return;
    add("dtype", "",
        {"float64", "float16", "bfloat16", "int64", "int32", "int16", "int8", "uint8", "bool",
         "complex64", "complex128"});
    const std::vector<Tensor> tensors = tensors_in(inputs_);
    if (!tensors.empty() && tensors[0].scalar_type() != at::kFloat) add("dtype", "", {"float32"});
    const Labels mixed = {"float64", "float16", "int64", "complex64"};
    size_t varied = 0;
    for (const size_t index : tensor_arguments_) {
      const auto draws = usage_.typed_draws.find(name_of(index));
      if (draws == usage_.typed_draws.end() || ++varied > kTensorsVariedAlone) continue;
      if (usage_.typed_draws.size() > 1) {
        add("dtype", name_of(index), mixed);
      } else if (inputs_[index].isList() && draws->second > 1) {
        add("dtype", name_of(index) + ".0", mixed);
        add("dtype", name_of(index) + ".1", mixed);
      }
    }
  }

  Labels layouts_for(const std::vector<size_t>& arguments) const {
    std::set<std::string> layouts;
    for (const size_t index : arguments) {
      for (const Tensor& tensor : tensors_in(inputs_[index])) {
        if (!is_plain(tensor)) continue;
        layouts.insert("offset");
        if (tensor.dim() >= 1) layouts.insert("stepped");
        if (tensor.dim() >= 2) layouts.insert("transposed");
        if (tensor.dim() >= 3) layouts.insert("column_major");
        if (tensor.dim() == 4 || tensor.dim() == 5 ||
            (tensor.dim() == 3 && usage_.sizes.count("shape"))) {
          layouts.insert({"channels_last", "channels_last_slice"});
        }
        if (tensor.is_floating_point() || tensor.is_complex()) layouts.insert({"neg", "conj"});
        if (tensor.dim() >= 1 && usage_.free_data.count(name_of(index)) &&
            !is_written(subject_.arguments()[index])) {
          layouts.insert("expanded");
        }
      }
    }
    return {layouts.begin(), layouts.end()};
  }

  void add_layouts() {
    add("layout", "", layouts_for(tensor_arguments_));
    if (tensor_arguments_.size() < 2) return;
    for (size_t i = 0; i < std::min(tensor_arguments_.size(), kTensorsVariedAlone); ++i) {
      add("layout", name_of(tensor_arguments_[i]), layouts_for({tensor_arguments_[i]}));
    }
  }

  void add_shapes() {
    if (usage_.sizes.empty()) return;
    const bool uses_shape = usage_.sizes.count("shape");
    for (const std::string& variation : kSizeVariations) {
      const bool names_symbol = variation[variation.size() - 2] == '_';
      if (uses_shape || !names_symbol || usage_.sizes.count({variation.back()})) {
        add("shape", "", {variation});
      }
    }
    if (uses_shape) add("shape", "", kRankVariations);
  }

  // Free tensors of one shape can stand in for each other, and may broadcast.
  void add_pairs() {
    std::vector<size_t> free;
    for (const size_t index : tensor_arguments_) {
      if (inputs_[index].isTensor() && usage_.free_data.count(name_of(index)) &&
          free.size() < kTensorsVariedAlone) {
        free.push_back(index);
      }
    }
    for (const size_t one : free) {
      const Tensor& tensor = inputs_[one].toTensor();
      const auto twin = std::find_if(free.begin(), free.end(), [&](size_t other) {
        return other != one && inputs_[other].toTensor().sizes() == tensor.sizes();
      });
      if (twin == free.end() || tensor.dim() == 0) continue;
      if (!is_written(subject_.arguments()[one])) {
        add("broadcast", name_of(one), {"size_one", "lower_rank", "scalar"});
      }
      if (*twin < one && inputs_[*twin].toTensor().dtype() == tensor.dtype()) {
        add("same", name_of(one), {name_of(*twin)});
      }
    }
  }

  void add_choices() {
    for (const auto& [name, expression] : subject_.spec().values) {
      for (size_t i = 1; expression->calls("choice") && i < expression->operands.size(); ++i) {
        add("arg", name, {label_of_choice(*expression, i)});
      }
    }
  }

  void add_argument_values(const c10::Argument& argument, const IValue& base) {
    c10::TypePtr type = argument.real_type();
    const bool is_optional = type->kind() == c10::TypeKind::OptionalType;
    if (is_optional) type = type->containedType(0);

    Labels labels = labels_by_type(type, base);
    if (subject_.spec().dims.count(argument.name())) {
      const std::vector<Tensor> tensors = tensors_in(inputs_);
      labels = dimension_labels(type, tensors.empty() ? 0 : tensors.front().dim());
    }
    if (is_optional) labels.push_back("None");
    std::erase_if(labels, [&](const std::string& label) {
      return label_of(parse_label(label)) == label_of(base);
    });
    const auto& fallback = argument.default_value();
    if (fallback && !fallback->isNone() && !fallback->isBool() &&
        label_of(*fallback) != label_of(base)) {
      labels.push_back(kSchemaDefault);
    }
    add("arg", argument.name(), labels);
  }

  void add_graphs() {
    if (subject_.schema().returns().size() > 1) add("graph", "", {"last_unused"});
    for (const IValue& value : inputs_) {
      if (tensors_in(value).empty()) add("graph", "", {"constants"});
      if (value.isList()) add("graph", "", {"lists"});
    }
    for (const size_t index : tensor_arguments_) {
      const IValue& value = inputs_[index];
      if (value.isList() && value.toListRef().size() > 1) add("length", "", {"one"});
    }
  }

  const Subject& subject_;
  Values inputs_;
  Usage usage_;
  std::vector<size_t> tensor_arguments_;
  Labels ids_;
};

}  // namespace

std::vector<std::string> list_variations(const Subject& subject, const Settings& settings) {
  return Variations(subject, settings).list();
}

}  // namespace srgen
