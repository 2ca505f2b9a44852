#include "engine/runtimes/static/triage/call_terms.h"

#include "engine/cases/labels.h"
#include "engine/values/print.h"

namespace srgen {
namespace {

struct Operand {
  std::string name;
  std::string place;  // the name, with the position for an item of a list
  Tensor tensor;
};

// Indices and masks keep their dtype whatever the case's.
bool follows_the_dtype(const Operand& operand) {
  static const std::set<std::string> kSelectors = {"condition", "index",  "indices", "mask",
                                                   "offsets",   "sorter", "target"};
  return operand.tensor.is_floating_point() || !kSelectors.count(operand.name);
}

std::vector<std::string> layouts_of(const Tensor& tensor) {
  std::vector<std::string> layouts;
  if (tensor.is_conj()) layouts.push_back("conj");
  if (tensor.is_neg()) layouts.push_back("neg");
  if (tensor.storage_offset() > 0) layouts.push_back("offset");
  const bool is_dense = tensor.is_non_overlapping_and_dense();
  if (tensor.dim() >= 4 && tensor.suggest_memory_format() != at::MemoryFormat::Contiguous) {
    layouts.push_back(is_dense ? "channels_last" : "channels_last_slice");
  }
  // Unlike is_contiguous(), this minds dimensions of size 1, as some kernels do.
  int64_t extent = 1;
  for (int64_t dim = tensor.dim(); dim-- > 0; extent *= std::max<int64_t>(tensor.size(dim), 1)) {
    if (tensor.stride(dim) == extent) continue;
    const bool repeats = std::count(tensor.strides().begin(), tensor.strides().end(), 0) > 0;
    layouts.push_back(repeats                               ? "expanded"
                      : is_dense && !tensor.is_contiguous() ? "transposed"
                                                            : "stepped");
    if (tensor.is_contiguous()) layouts.push_back("odd_unit_stride");
    break;
  }
  return layouts;
}

class CallTerms {
 public:
  CallTerms(const c10::FunctionSchema& schema, c10::ArrayRef<IValue> arguments, size_t run_index)
      : run_(run_index + 1) {
    for (size_t i = 0; i < std::min(arguments.size(), schema.arguments().size()); ++i) {
      add_argument(schema.arguments()[i], arguments[i]);
    }
    add_dtypes();
    for (const Operand& operand : operands_) add_tensor(operand);
  }

  void add(const char* axis, const std::string& target, const std::string& value) {
    terms_.push_back({axis, target, value, run_});
  }

  void add_values() {
    for (const Operand& operand : operands_) {
      if (operand.tensor.is_meta() || operand.tensor.is_complex()) continue;
      const Tensor numbers = operand.tensor.to(at::kCPU, at::kDouble).resolve_neg().contiguous();
      std::set<double> seen;  // only until the first tie, as a model's tensors are large
      bool has_nan = false, has_ties = false, has_zeros = false, has_inf = false;
      for (const double number : c10::ArrayRef(numbers.const_data_ptr<double>(), numbers.numel())) {
        has_nan |= std::isnan(number);
        has_zeros |= number == 0;
        has_inf |= std::isinf(number);
        has_ties = has_ties || (!std::isnan(number) && !seen.insert(number).second);
      }
      if (has_nan) add("values", "", "nan");
      if (has_ties) add("values", "", "ties");
      if (has_zeros) add("values", "", "zeros");
      if (has_inf) add("values", "", "inf");
    }
  }

  Case finished() { return Case(std::move(terms_)); }

 private:
  void add_argument(const c10::Argument& argument, const IValue& value) {
    const std::string& name = argument.name();
    const std::vector<Tensor> tensors = tensors_in(value);
    for (size_t i = 0; i < tensors.size(); ++i) {
      if (tensors[i].is_nested()) add("nested", "", "contiguous");
      if (!is_plain(tensors[i]) || argument.is_out()) continue;
      operands_.push_back(
          {name, value.isTensor() ? name : name + "." + std::to_string(i), tensors[i]});
    }
    if (value.isList() && tensors.size() == 1) add("length", "", "one");
    if (!tensors.empty()) return;
    const bool is_dtype = value.isInt() && name.ends_with("dtype");
    add("arg", name, is_dtype ? dtype_name(value.toScalarType()) : label_of(value));
  }

  void add_dtypes() {
    std::vector<Operand> typed;
    for (const Operand& operand : operands_) {
      if (follows_the_dtype(operand)) typed.push_back(operand);
      if (!follows_the_dtype(operand) && operand.tensor.scalar_type() == at::kInt)
        add("index", "", "int32");
    }
    if (typed.empty()) return;
    const at::ScalarType first = typed[0].tensor.scalar_type();
    const bool is_mixed = std::any_of(typed.begin(), typed.end(), [&](const Operand& one) {
      return one.tensor.scalar_type() != first;
    });
    if (is_mixed || first != at::kFloat) add("dtype", "", dtype_name(first));
    for (const Operand& one : typed) {
      if (is_mixed) add("dtype", one.place, dtype_name(one.tensor.scalar_type()));
    }
  }

  void add_tensor(const Operand& operand) {
    const Tensor& tensor = operand.tensor;
    for (const std::string& layout : layouts_of(tensor)) {
      add("layout", "", layout);
      add("layout", operand.name, layout);
    }
    const Operand& first = operands_.front();
    if (&operand == &first || tensor.numel() == 0) add_shape(tensor.sizes());
    for (const Operand& other : operands_) {
      if (&other == &operand) continue;
      if (&other < &operand && tensor.is_same(other.tensor)) add("same", operand.name, other.name);
      if (tensor.dim() < other.tensor.dim()) {
        add("broadcast", operand.name, tensor.dim() == 0 ? "scalar" : "lower_rank");
      } else if (tensor.dim() == other.tensor.dim() && tensor.numel() < other.tensor.numel()) {
        add("broadcast", operand.name, "size_one");
      }
    }
  }

  void add_shape(c10::IntArrayRef sizes) {
    std::vector<std::string> last_three;
    for (const int64_t size : sizes.slice(sizes.size() - std::min<size_t>(sizes.size(), 3))) {
      last_three.push_back(std::to_string(size));
    }
    add("rank", "", std::to_string(sizes.size()));
    if (!sizes.empty()) add("shape", "", joined(last_three, "x"));
    if (sizes.size() > 3 && c10::multiply_integers(sizes) == 0) add("shape", "", "empty_n");
  }

  size_t run_;
  std::vector<Operand> operands_;
  std::vector<Term> terms_;
};

}  // namespace

Case case_of_call(const c10::FunctionSchema& schema, c10::ArrayRef<IValue> arguments,
                  size_t run_index, const jit::Node* node, bool looks_at_values) {
  CallTerms terms(schema, arguments, run_index);
  if (looks_at_values) terms.add_values();
  for (const jit::Value* input : node ? node->inputs() : c10::ArrayRef<const jit::Value*>()) {
    if (input->node()->kind() == c10::prim::ListConstruct) terms.add("graph", "", "lists");
    if (input->node()->kind() == c10::prim::Constant) terms.add("graph", "", "constants");
  }
  return terms.finished();
}

std::vector<Term> alias_terms(const c10::FunctionSchema& schema,
                              const std::vector<Tensor>& operands, c10::ArrayRef<IValue> results) {
  std::vector<Term> terms;
  std::vector<Tensor> earlier;
  for (size_t i = 0; i < std::min(results.size(), schema.returns().size()); ++i) {
    const c10::Argument& declared = schema.returns()[i];
    // TorchScript's ops on containers speak of their items otherwise.
    if (declared.alias_info() || declared.type()->hasFreeVariables()) continue;
    for (const Tensor& result : tensors_in(results[i])) {
      const auto shares = [&](const Tensor& operand) {
        return result.is_same(operand) ||
               (is_plain(result) && is_plain(operand) && result.is_alias_of(operand));
      };
      if (std::none_of(operands.begin(), operands.end(), shares)) {
        if (shares_memory(result, earlier)) terms.push_back({"alias", "", "twins"});
        earlier.push_back(result);
        continue;
      }
      terms.push_back({"alias", "", "undeclared"});
      if (is_plain(result) && !result.is_non_overlapping_and_dense())
        terms.push_back({"alias", "", "scattered"});
    }
  }
  return terms;
}

}  // namespace srgen
