#include "engine/cases/invalid.h"

#include "engine/cases/labels.h"
#include "engine/inputs/rejection.h"

namespace srgen {
namespace {

// Past every size of a small run, and yet a size that costs little.
constexpr int64_t kFarOutOfRange = 1000;

using MaybeValue = std::optional<IValue>;

bool names_a_dtype(const std::string& how) { return named_constant(how).has_value(); }

std::optional<int64_t> number_out_of_range(const std::string& how) {
  if (how == "too_high") return kFarOutOfRange;
  if (how == "too_low") return -kFarOutOfRange;
  return std::nullopt;
}

// It may be a view.
std::optional<Tensor> misshapen(const Tensor& tensor, const std::string& how) {
  const int64_t rank = tensor.dim();
  if (how == "empty") return tensor.new_empty({0});
  if (how == "higher_rank") {
    std::vector<int64_t> sizes = tensor.sizes().vec();
    sizes.insert(sizes.begin(), 2);
    return tensor.expand(sizes);
  }
  if (rank == 0) return std::nullopt;
  if (how == "no_dims") return tensor.reshape({-1}).select(0, 0);
  if (how == "shorter") return tensor.narrow(-1, 0, tensor.size(-1) - 1);
  if (how == "longer") {
    std::vector<int64_t> repeats(rank, 1);
    repeats.back() = 2;
    return tensor.repeat(repeats).narrow(-1, 0, tensor.size(-1) + 1);
  }
  if (rank == 1) return std::nullopt;
  if (how == "fewer_rows") return tensor.narrow(0, 0, tensor.size(0) - 1);
  if (how == "lower_rank") return tensor.select(0, 0);
  return std::nullopt;
}

// One argument, and the ways in which it can be broken.
class Breaker {
 public:
  Breaker(const InputSpec& input_spec, const Values& arguments, size_t index)
      : value_(arguments[index]), type_(input_spec.arguments()[index].real_type()) {
    is_dimension_ = input_spec.spec.dims.count(input_spec.arguments()[index].name());
    is_optional_ = type_->kind() == c10::TypeKind::OptionalType;
    if (is_optional_) type_ = type_->containedType(0);
    is_list_ = type_->kind() == c10::TypeKind::ListType;
    if (is_list_) type_ = type_->containedType(0);
    const std::vector<Tensor> tensors = tensors_in(arguments);
    rank_ = tensors.empty() ? 0 : tensors.front().dim();
    has_several_tensors_ = tensors.size() > 1;
  }

  // Nothing if `how` is not for such a value.
  MaybeValue broken(const std::string& how) const {
    if (how == "missing" && is_optional_ && value_.isTensor()) return IValue();
    if (value_.isList()) return broken_list(how);
    const MaybeValue item = broken_item(value_, how);
    return item && is_list_ ? MaybeValue(generic_list({*item})) : item;  // in place of None
  }

 private:
  MaybeValue broken_list(const std::string& how) const {
    Values items = items_of(value_);
    if (items.empty() || items.back().isBool()) return {};
    if (how == "no_items") {
      items.clear();
    } else if (how == "fewer_items" && items.size() > 1) {
      items.pop_back();
    } else if (how == "more_items") {
      items.push_back(IValue(items.back()));
    } else if (how == "repeated" && is_dimension_ && items.size() > 1) {
      items.back() = items.front();
    } else if (const MaybeValue last = broken_item(items.back(), how)) {
      items.back() = *last;
    } else {
      return {};
    }
    return with_items(value_, items);
  }

  MaybeValue broken_item(const IValue& item, const std::string& how) const {
    if (item.isTensor()) return broken_tensor(item.toTensor(), how);
    const MaybeValue other = other_value(how);
    return other && label_of(*other) != label_of(item) ? other : std::nullopt;
  }

  MaybeValue other_value(const std::string& how) const {
    switch (type_->kind()) {
      case c10::TypeKind::IntType:
      case c10::TypeKind::SymIntType:
        if (const std::optional<int64_t> number = other_int(how)) return IValue(*number);
        return {};
      case c10::TypeKind::FloatType:
        return how == "negative" && !value_.isNone() ? MaybeValue(-1.0) : std::nullopt;
      case c10::TypeKind::StringType:
        return how == "unknown" ? MaybeValue(how) : std::nullopt;
      case c10::TypeKind::ScalarTypeType:
        if (how == "bool" || how == "int64" || how == "complex64") return parse_label(how);
        return {};
      default:
        return {};
    }
  }

  std::optional<int64_t> other_int(const std::string& how) const {
    if (how == (is_dimension_ ? "past_last" : "zero")) return is_dimension_ ? rank_ : 0;
    if (how == (is_dimension_ ? "before_first" : "negative")) return is_dimension_ ? ~rank_ : -1;
    if (how == "max_int32" && !is_dimension_) return std::numeric_limits<int32_t>::max();
    if (how == "max_int64" && !is_dimension_) return std::numeric_limits<int64_t>::max();
    return number_out_of_range(how);
  }

  MaybeValue broken_tensor(const Tensor& tensor, const std::string& how) const {
    if (!tensor.defined() || !is_plain(tensor) || tensor.numel() == 0) return {};
    const at::ScalarType dtype = tensor.scalar_type();
    const auto copy_of = [](const Tensor& view) {
      return view.clone(at::MemoryFormat::Contiguous);
    };
    if (names_a_dtype(how)) {
      const bool is_tried = at::isIntegralType(dtype, /*includeBool=*/true)
                                ? how == "float32" || how == "int16"
                                : how == "bool" || how == "int64" || how == "complex64" ||
                                      (how == "float64" && has_several_tensors_);
      const at::ScalarType other = parse_label(how).toScalarType();
      return is_tried && other != dtype ? MaybeValue(tensor.to(other)) : std::nullopt;
    }
    if (const std::optional<int64_t> index = number_out_of_range(how)) {
      if ((dtype != at::kLong && dtype != at::kInt) || tensor.is_meta()) return {};
      const Tensor indices = copy_of(tensor);
      indices.view({-1}).select(0, -1).fill_(*index);
      return IValue(indices);
    }
    const std::optional<Tensor> view = misshapen(tensor, how);
    return view ? MaybeValue(copy_of(*view)) : std::nullopt;
  }

  const IValue& value_;
  c10::TypePtr type_;  // of the value, or of its items
  bool is_dimension_, is_optional_, is_list_, has_several_tensors_;
  int64_t rank_;  // of the first tensor, which a dimension is taken to be of
};

const struct BrokenInputs final : Axis {
  BrokenInputs() : Axis(100) {}

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    for (const Term& term : test_case.terms()) {
      if (term.axis != kInvalid) continue;
      const c10::Argument* argument = input_spec.find_argument(term.target);
      if (!input_spec.spec.is_op() || !argument || argument->is_out()) {
        throw bad_term(term, "only an input of an op can be broken");
      }
      if (test_case.is_ragged() || test_case.listed_runs() > 0) {
        throw bad_term(term, "it sets the runs, so it goes with neither `@` nor a ragged batch");
      }
    }
  }
} kBrokenInputs;

}  // namespace

// A runtime may take the dtypes of its first complete run to stay, so no wrong one comes after it.
bool is_broken_run(const Case& test_case, size_t run_index) {
  const bool breaks_a_dtype = std::ranges::any_of(test_case.terms(), [](const Term& term) {
    return term.axis == kInvalid && names_a_dtype(term.value);
  });
  return test_case.is_invalid() && (run_index == 0 || (run_index == 2 && !breaks_a_dtype));
}

void break_arguments(const Case& test_case, const InputSpec& input_spec, Values& arguments) {
  for (const Term& term : test_case.terms()) {
    if (term.axis != kInvalid) continue;
    const size_t index = input_spec.index_of(term.target).value();
    const Breaker breaker(input_spec, arguments, index);
    const MaybeValue broken = call_reference([&] { return breaker.broken(term.value); });
    reject_unless(broken.has_value(), "'", term.text(), "' has no effect on ",
                  input_spec.spec.name);
    const MaybeValue typed = coerce(*broken, input_spec.arguments()[index]);
    reject_unless(typed.has_value(), "'", term.text(), "' does not suit the argument's type");
    arguments[index] = *typed;
  }
}

Labels invalid_cases_for(const Offer& offer) {
  Labels ids;
  for (size_t i = 0; i < offer.inputs.size(); ++i) {
    if (!offer.is_varied(i)) continue;
    const Breaker breaker(offer.input_spec, offer.inputs, i);
    const bool is_tensor_list = offer.inputs[i].isTensorList();
    for (const std::string& how : listed_values(kInvalid)) {
      try {
        if (!breaker.broken(how)) continue;
      } catch (const c10::Error&) {
        // As for a dtype that cannot be copied. The case is rejected with this reason.
      }
      const std::string id = Term{kInvalid, offer.name_of(i), how}.text();
      ids.push_back(id);
      // Over a list that the graph builds, these two get other kernels.
      const std::string& op = offer.input_spec.schema.name();
      if (is_tensor_list && (op == "aten::cat" || op == "aten::stack") && !how.ends_with("items"))
        ids.push_back(id + ",graph=lists");
    }
  }
  return ids;
}

}  // namespace srgen
