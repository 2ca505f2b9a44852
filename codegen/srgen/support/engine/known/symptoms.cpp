#include "engine/known/symptoms.h"

#include "engine/values/copy.h"
#include "engine/values/elements.h"
#include "engine/values/rounding.h"

namespace srgen {
namespace {

enum class Symptom {
#define SRGEN_SYMPTOM(name) name,
#include "srgen/vocabulary.def"
  kExpression,
};

Symptom symptom_of(const Node& gives) {
#define SRGEN_SYMPTOM(word) \
  if (gives.name == #word) return Symptom::word;
#include "srgen/vocabulary.def"
  return Symptom::kExpression;
}

// Past this many lazy bits, only those of all tensors together are tried.
constexpr size_t kMostBitsApart = 6;

// A kernel may read one operand through the dispatcher and another past it, so this gives the
// arguments with each set of their lazy bits dropped.
std::vector<Values> with_lazy_bits_dropped(const Values& arguments) {
  size_t bits = 0;
  for (const Tensor& tensor : tensors_in(arguments)) bits += tensor.is_neg() + tensor.is_conj();
  std::vector<Values> variants;
  const size_t sets = bits > kMostBitsApart ? 1 : (size_t{1} << bits) - 1;
  for (size_t kept = 0; kept < sets; ++kept) {
    size_t rest = kept;
    const auto drops_next = [&] { return std::exchange(rest, rest / 2) % 2 == 0; };
    Values& variant = variants.emplace_back();
    for (const IValue& argument : arguments) {
      variant.push_back(map_tensors(argument, [&](Tensor tensor) {
        if (tensor.is_neg() && drops_next()) tensor = tensor._neg_view();
        return tensor.is_conj() && drops_next() ? tensor.conj() : tensor;
      }));
    }
  }
  return variants;
}

// An expression need not say which of the elements go wrong.
IValue where_wrong(const IValue& actual, const IValue& right, const IValue& predicted) {
  const std::vector<Tensor> got = tensors_in(actual), rights = tensors_in(right);
  if (compare(actual, right, {Comparison::kMetadata}) ||
      compare(actual, predicted, {Comparison::kMetadata, usual_tolerance})) {
    return predicted;
  }
  size_t next = 0;
  return map_tensors(predicted, [&](const Tensor& wrong) {
    const Tensor seen = got[next].cpu();
    return seen.where(seen.eq(rights[next++].cpu()), wrong);
  });
}

// Of a program's several results, the fault need not touch all.
IValue with_the_right_ones(const IValue& actual, const IValue& right, const IValue& predicted) {
  const std::vector<Tensor> got = tensors_in(actual), rights = tensors_in(right);
  if (got.size() != rights.size() || got.size() != tensors_in(predicted).size()) return predicted;
  size_t next = 0;
  return map_tensors(predicted, [&](const Tensor& wrong) {
    const size_t i = next++;
    return compare(got[i], rights[i], {Comparison::kValues}) ? wrong : got[i];
  });
}

// An element that is small by cancellation has the error of the largest.
bool has_half_the_digits(const Tensor& actual, const Tensor& right) {
  if (!holds_floats(right) || right.numel() == 0)
    return !compare(actual, right, {Comparison::kValues});
  const auto largest = in_float64(right).abs().nan_to_num(0, 0).max().item<double>();
  const auto tolerance = [&](at::ScalarType dtype) {
    return Tolerance{0, ceiling_of(dtype) * largest + usual_tolerance(dtype).absolute};
  };
  return !compare(actual, right, {Comparison::kValues, tolerance});
}

Values as_results(const IValue& value, size_t count) {
  return count > 1 && value.isList() ? items_of(value) : Values{value};
}

}  // namespace

bool predicts_the_right_result(const Divergence& fault, const Call& call) {
  if (!fault.gives || symptom_of(*fault.gives) != Symptom::kExpression) return false;
  const std::optional<IValue> predicted = call.evaluate(*fault.gives);
  const Criteria on_any_device{Comparison::kValues, usual_tolerance};
  return !predicted || !compare(generic_list(as_results(*predicted, call.results.size())),
                                generic_list(call.results), on_any_device);
}

bool is_as_predicted(const std::vector<const Divergence*>& faults, const Evidence& evidence) {
  const Trial& trial = evidence.trial;
  const Program& program = trial.program;
  const auto has = [&](Symptom symptom) {
    return std::ranges::any_of(faults, [&](const Divergence* fault) {
      return fault->gives && symptom_of(*fault->gives) == symptom;
    });
  };
  const auto products = [&](const Observation& seen) {
    return generic_list(seen.results.empty() ? written_arguments(program, seen) : seen.results);
  };
  const Values right = products_of(program, evidence.run);
  const IValue actual = products(evidence.seen);
  const auto fits = [&](const IValue& predicted) {
    const IValue wrong = has(Symptom::converted) ? rounded_like(actual, predicted) : predicted;
    return !compare(actual, with_the_right_ones(actual, generic_list(right), wrong),
                    {Comparison::kValues, usual_tolerance});
  };
  if (has(Symptom::converted) && fits(generic_list(right))) return true;
  if (has(Symptom::no_write) && fits(products({{}, evidence.run.inputs}))) return true;
  if (has(Symptom::half_the_digits) &&
      std::ranges::equal(tensors_in(actual), tensors_in(right), has_half_the_digits)) {
    return true;
  }

  std::vector<Values> variants;
  if (has(Symptom::stored_values)) variants = with_lazy_bits_dropped(evidence.run.inputs);
  for (const Values& arguments : variants) {
    try {
      const Run misread{arguments, evidence.run.seed};
      if (fits(products(reference_executor(program)->observe(misread, trial.backend)))) return true;
    } catch (const std::exception&) {
      continue;  // eager refuses the stored values
    }
  }
  variants.push_back(evidence.run.inputs);
  for (const Divergence* fault : faults) {
    if (!fault->gives || symptom_of(*fault->gives) != Symptom::kExpression) continue;
    for (const Values& arguments : variants) {
      const auto predicted = Call{program, arguments, right}.evaluate(*fault->gives);
      if (!predicted) continue;
      const IValue wrong = rounded_like(actual, generic_list(as_results(*predicted, right.size())));
      if (fits(where_wrong(actual, generic_list(right), wrong))) return true;
    }
  }
  return false;
}

}  // namespace srgen
