// Does eager's result equal the row's `reference` expression?
#include "engine/cases/axis.h"
#include "engine/checks/check.h"
#include "engine/values/copy.h"
#include "engine/values/print.h"
#include "engine/values/rounding.h"

namespace srgen {
namespace {

// Expressions write a tuple as a list, and a dict's keys in any order.
IValue in_the_form_of(const IValue& result, const IValue& value) {
  if (!is_container(result) || !is_container(value)) return value;
  const Values given = items_of(value);
  Values items = items_of(result);
  if (given.size() != items.size() || result.isGenericDict() != value.isGenericDict()) return value;
  for (size_t i = 0; i < items.size(); ++i) {
    if (!value.isGenericDict()) {
      items[i] = in_the_form_of(items[i], given[i]);
    } else if (i % 2 == 1) {
      if (!value.toGenericDict().contains(items[i - 1])) return value;
      items[i] = in_the_form_of(items[i], value.toGenericDict().at(items[i - 1]));
    }
  }
  return with_items(result, std::move(items));
}

// Where the row's other expressions are computed too.
const Backend& home_of(const Trial& trial) {
  return trial.spec().only_on.empty() ? backend_for(at::kCPU) : trial.backend;
}

// From the inputs as they were before the call.
IValue value_of_reference(const Trial& trial, const Run& run,
                          const std::function<Tensor(const Tensor&)>& change_floats) {
  const Backend& home = home_of(trial);
  const Case now = trial.test_case.in_run(run.parameters->run_index + 1);
  Evaluator evaluator(trial.program, now, every_axis(), *run.parameters, home);
  const Values inputs = replicate(run.inputs);
  for (size_t i = 0; i < inputs.size(); ++i) {
    evaluator.assume(trial.program.arguments()[i].name(),
                     map_tensors(inputs[i], [&](const Tensor& tensor) {
                       const Tensor here = home.device().is_cpu() ? tensor.cpu() : tensor;
                       return holds_floats(here) ? change_floats(here) : here;
                     }));
  }
  home.reseed(run.seed);
  return evaluator.value_of(kReferenceName);
}

// An in-place op rightly refuses a result that its tensor cannot hold.
bool fits_where_it_is_written(const IValue& value, const Program& program, const Run& run) {
  const auto& returns = program.schema.returns();
  if (program.functional || (!returns.empty() && !is_written(returns.front()))) return true;
  const Values written = written_arguments(program, {{}, run.inputs});
  return !compare(written.size() == 1 ? written.front() : generic_list(written), value,
                  {Comparison::kMetadata});
}

class RowReference {
 public:
  explicit RowReference(const Evidence& evidence)
      : evidence_(evidence),
        trial_(evidence.trial),
        run_(evidence.run),
        actual_(products_of(trial_.program, run_)) {}

  MaybeFinding finding() {
    Values expected;
    try {
      expected = value_in_the_cases_dtype();
    } catch (const std::exception& error) {
      return Finding{Kind::reference_refused,
                     "eager takes these inputs, but the row's reference does not; mend it, or "
                     "list the case under `undefined`: " +
                         message_of(error)};
    }
    for (size_t i = 0; i < actual_.size(); ++i) {
      if (const MaybeFinding finding = compare_result(i, expected[i])) {
        const std::string place = actual_.size() == 1 ? "result" : c10::str("result ", i);
        return located("eager against the row's reference: " + place,
                       with_kind_prefix("reference_", finding));
      }
    }
    return {};
  }

  Values values() const {
    Values expected = value_in_the_cases_dtype();
    for (size_t i = 0; i < expected.size(); ++i) {
      const bool needs_excuse = compare(actual_[i], expected[i], {Comparison::kValues}).has_value();
      if (needs_excuse && !compare_result(i, expected[i])) expected[i] = actual_[i];
    }
    return expected;
  }

 private:
  // One value for each result.
  Values value_with(const std::function<Tensor(const Tensor&)>& change_floats) const {
    const IValue value = value_of_reference(trial_, run_, change_floats);
    const bool lists_results =
        value.isList() && (actual_.size() != 1 || !is_container(actual_.front()));
    Values values = lists_results ? items_of(value) : Values{value};
    TORCH_CHECK(values.size() == actual_.size(), "the op has ", actual_.size(),
                " results, and the reference gives ", values.size());
    for (size_t i = 0; i < values.size(); ++i) values[i] = in_the_form_of(actual_[i], values[i]);
    return values;
  }

  Values value_in_the_cases_dtype() const {
    try {
      return value_with([](const Tensor& tensor) { return tensor; });
    } catch (const std::exception&) {
      // Many of PyTorch's ops have no kernel for half precision.
      std::optional<at::ScalarType> half;
      const auto widen = [&](const Tensor& tensor) {
        return tensor.element_size() == 2 ? (half = tensor.scalar_type(), tensor.to(at::kFloat))
                                          : tensor;
      };
      const auto narrow = [&](const Tensor& tensor) {
        return half && tensor.scalar_type() == at::kFloat ? tensor.to(*half) : tensor;
      };
      Values values = value_with(widen);
      for (IValue& value : values) value = map_tensors(value, narrow);
      return values;
    }
  }

  MaybeFinding compare_result(size_t index, const IValue& expected) const {
    Criteria criteria{comparison_of(trial_.spec().compare, index)};
    if (&home_of(trial_) != &trial_.backend) {
      criteria.comparison = comparison_across_devices(evidence_, index);
      criteria.across_devices = [&](at::ScalarType dtype) {
        return trial_.backend.tolerance_against_cpu(dtype);
      };
    }
    const MaybeFinding finding = compare(actual_[index], expected, criteria);
    if (!finding || finding->kind != Kind::values) return finding;
    const Agreement agreement = agreement_in_float64(index, expected, criteria);
    if (agreement == Agreement::kWrong) return finding;
    if (agreement == Agreement::kTooUnsteady) {
      trial_.leniency.give_up(*finding);
    } else {
      trial_.leniency.allow("it is within the row's reference's own error against float64",
                            *finding);
    }
    return {};
  }

  Agreement agreement_in_float64(size_t index, const IValue& expected,
                                 const Criteria& criteria) const try {
    return agreement_of(actual_[index], expected, value_with(in_float64)[index], criteria);
  } catch (const std::exception&) {
    return Agreement::kWrong;  // it has no value in float64, so the usual tolerance stands
  }

  const Evidence evidence_;
  const Trial& trial_;
  const Run& run_;
  const Values actual_;
};

}  // namespace

MaybeFinding check_row_reference(const Evidence& evidence) {
  const Trial& trial = evidence.trial;
  // A ragged batch has no run parameters: it is held to its components.
  if (!trial.spec().values.count(kReferenceName) || !evidence.run.parameters) return {};
  if (!trial.backend.holds_data()) return {};
  const MaybeFinding finding = RowReference(evidence).finding();
  if (!finding) trial.note_witness("reference");
  return finding;
}

MaybeFinding check_refusal_against_row_reference(const Trial& trial, const RefusedRun& refused) {
  // An op may lack a kernel for a dtype, and may refuse a buffer or an overlap.
  if (!trial.spec().values.count(kReferenceName) || refused.cause != Rejection::kRefused ||
      trial.spec().varies_a_buffer(trial.test_case) ||
      writes_over_an_input(trial.program, refused.run) || &home_of(trial) != &trial.backend) {
    return {};
  }
  try {
    const IValue value = value_of_reference(trial, refused.run, std::identity());
    if (!fits_where_it_is_written(value, trial.program, refused.run)) return {};
  } catch (const std::exception&) {
    return {};  // it refuses them too
  }
  return Finding{
      Kind::reference_accepts,
      c10::str("the row's reference takes these inputs, but eager does not; mend the op, "
               "or list the case under `undefined`: ",
               refused.what())};
}

std::optional<Values> row_reference_values(const Trial& trial, const Run& run) {
  if (!trial.spec().values.count(kReferenceName) || !run.parameters || run.is_broken) return {};
  return RowReference({trial, run, run.reference}).values();
}

const Check kRowReference(Moment::kRuntimePassed, 5, check_row_reference);

}  // namespace srgen
