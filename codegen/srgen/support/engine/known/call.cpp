#include "engine/known/call.h"

#include <ATen/ScalarOps.h>

#include "engine/values/copy.h"

namespace srgen {

std::optional<IValue> Call::evaluate(const Node& expression) const try {
  const Case base(kBaseCase);
  const Variations none;
  Evaluator evaluator(input_spec, base, none, {kSmall, Random(0)}, backend_for(at::kCPU));
  const auto on_the_cpu = [](const Tensor& tensor) {
    const bool is_elsewhere = is_plain(tensor) && !tensor.is_cpu() && !tensor.is_meta();
    return is_elsewhere ? copy_on(at::kCPU, tensor) : tensor;
  };
  for (size_t i = 0; i < arguments.size(); ++i)
    evaluator.assume(input_spec.arguments().at(i).name(), map_tensors(arguments[i], on_the_cpu));
  const std::string name = "the expression";
  evaluator.prefer({{name, &expression}});
  return evaluator.value_of(name);
} catch (const std::exception&) {
  return {};
}

std::vector<size_t> Call::named_by(const Node& word, bool are_buffers) const {
  std::vector<size_t> positions;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const c10::Argument& argument = input_spec.arguments().at(i);
    const auto is_it = [&](const Node* operand) { return operand->name == argument.name(); };
    if (argument.is_out() == are_buffers &&
        (word.operands.empty() || std::ranges::any_of(word.operands, is_it))) {
      positions.push_back(i);
    }
  }
  return positions;
}

std::vector<Tensor> Call::plain_tensors_at(const std::vector<size_t>& positions) const {
  std::vector<Tensor> tensors;
  for (const size_t position : positions)
    std::ranges::copy_if(tensors_in(arguments[position]), std::back_inserter(tensors), is_plain);
  return tensors;
}

std::vector<size_t> Call::numbers_of(const Node& word) const {
  std::vector<size_t> positions = inputs_of(word);
  std::erase_if(positions, [&](size_t position) {
    const c10::TypePtr& type = input_spec.arguments().at(position).type();
    const auto contained = type->containedTypes();
    return (contained.empty() ? type : contained[0])->kind() != c10::TypeKind::NumberType;
  });
  return positions;
}

bool Call::is_out_of_range(const IValue& number) const {
  if (!number.isInt() && !number.isDouble()) return false;
  const Tensor given = c10::scalar_to_tensor(number.toScalar());
  return std::ranges::any_of(tensors_in(arguments), [&](const Tensor& input) {
    const at::ScalarType dtype = input.scalar_type();
    if (at::isIntegralType(dtype, /*includeBool=*/false))
      return number.isInt() && given.to(dtype).item<int64_t>() != number.toInt();
    return at::isFloatingType(dtype) && std::isfinite(given.item<double>()) &&
           !std::isfinite(given.to(dtype).item<double>());
  });
}

const IValue& Call::result_for(size_t buffer) const {
  const auto first = input_spec.arguments().begin();
  return results.at(std::count_if(first, first + static_cast<long>(buffer),
                                  [](const c10::Argument& one) { return one.is_out(); }));
}

}  // namespace srgen
