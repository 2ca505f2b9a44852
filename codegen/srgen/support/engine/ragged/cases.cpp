#include "engine/ragged/cases.h"

#include "engine/cases/axis.h"
#include "engine/ragged/batch.h"
#include "engine/values/walk.h"

namespace srgen {
namespace {

const struct RaggedTerms final : Axis {
  RaggedTerms() : Axis(100) {}

  void require_fit(const Case& test_case, const InputSpec& input_spec) const override {
    static const std::set<std::string> kDenseAxes = {"layout", "order", "shape", "step"};
    for (const Term& term : test_case.terms()) {
      if (!test_case.is_ragged()) {
        if (term.axis == "dim" || term.axis == "batched" ||
            (term.axis == "broadcast" && term.value == "over_ragged")) {
          throw bad_term(term, "it needs a term such as nested=contiguous");
        }
      } else if (kDenseAxes.count(term.axis) || term.run != 0) {
        throw bad_term(term, "it is for dense tensors only");
      } else if (term.axis == kJagged && test_case.tensor_layout() != kJagged) {
        throw bad_term(term, "a batch is either nested or jagged");
      } else if (term.axis == "batched") {
        require_tensor_target(term, input_spec);
      } else if (term.axis == "dim" && !input_spec.spec.dims.count(term.target)) {
        throw bad_term(term, term.target + " names no dimension");
      }
    }
  }
} kRaggedTerms;

using Ids = std::vector<std::string>;  // each is empty, or starts with a comma

Ids every_pairing(const Ids& left, const Ids& right) {
  Ids ids;
  for (const std::string& one : left) {
    for (const std::string& other : right) ids.push_back(one + other);
  }
  return ids;
}

Ids choices_of_dimension(const c10::Argument& argument, int rank) {
  const bool is_optional = argument.type()->kind() == c10::TypeKind::OptionalType;
  const c10::TypePtr type = is_optional ? argument.type()->containedType(0) : argument.type();
  Ids roles = {kRaggedDim, kBatchDim};
  if (rank >= 3) roles.push_back("inner");
  if (rank >= 4) roles.push_back("last");
  if (type->kind() == c10::TypeKind::ListType) {
    for (std::string& role : roles) role += ":";
    roles.push_back("batch:ragged");
    if (rank >= 3) roles.insert(roles.end(), {"ragged:inner", "batch:ragged:inner"});
    if (rank >= 4) roles.push_back("inner:last");
  }
  Ids ids = every_pairing({",dim." + argument.name() + "="}, roles);
  if (is_optional) ids.push_back(",arg." + argument.name() + "=None");
  return ids;
}

Ids dimension_sweep(const Program& program, int rank) {
  Ids ids = {""};
  for (const c10::Argument& argument : program.arguments()) {
    if (program.spec.dims.count(argument.name()))
      ids = every_pairing(ids, choices_of_dimension(argument, rank));
    if (argument.name() == "keepdim")
      ids = every_pairing(ids, {",arg.keepdim=False", ",arg.keepdim=True"});
  }
  return ids;
}

// What else each operand can be, beside one that stays ragged.
Ids operand_sweep(const Program& program, const Values& sample, const Usage& usage) {
  const std::vector<Tensor> tensors = tensors_in(sample);
  const auto ragged =
      std::count_if(tensors.begin(), tensors.end(), std::mem_fn(&Tensor::is_nested));
  Ids ids = {""};
  for (size_t i = 0; i < sample.size(); ++i) {
    const c10::Argument& argument = program.arguments()[i];
    if (!sample[i].isTensor() || is_written(argument)) continue;
    const std::string& name = argument.name();
    if (!sample[i].toTensor().is_nested()) {
      if (sample[i].toTensor().dim() >= 2)
        ids.insert(ids.end(), {",batched." + name + "=dense", ",batched." + name + "=nested"});
    } else if (ragged > 1 && usage.sizes.count("shape")) {
      for (const char* how : {"over_ragged", "lower_rank", "scalar"})
        ids.push_back(",broadcast." + name + "=" + how);
    }
  }
  return ids;
}

}  // namespace

std::vector<std::string> list_ragged_cases(const Program& program, const std::string& layout) {
  Usage usage;
  const RaggedBatch sample = ragged_batch(program, Case(layout + "=contiguous"), false, Random(0),
                                          backend_for(at::kCPU), &usage);
  const Ids operands = operand_sweep(program, sample.arguments, usage);
  const bool has_any_rank = usage.sizes.count("shape");
  Ids ids;
  for (const std::string& form : listed_values(layout)) {
    const int lowest_rank = !has_any_rank ? 4 : form == "transposed" ? 3 : 2;
    for (int rank = lowest_rank; rank <= 4; ++rank) {
      const std::string batch =
          layout + "=" + form + (has_any_rank ? ",rank=" + std::to_string(rank) : "");
      for (const std::string& terms : every_pairing(dimension_sweep(program, rank), operands))
        ids.push_back(batch + terms);
    }
  }
  return ids;
}

}  // namespace srgen
