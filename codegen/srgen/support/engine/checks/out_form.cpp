// Does an out= form give its functional form's result?
#include "engine/checks/soundness.h"

namespace srgen {
namespace {

// A buffer of another dtype holds the result cast to it. A wider one gains no precision by that,
// so the two are compared in the narrower.
void cast_alike(IValue& actual, IValue& expected, const IValue& given) {
  const std::vector<Tensor> buffers = tensors_in(given), results = tensors_in(expected);
  if (buffers.size() != results.size() || buffers.size() != tensors_in(actual).size()) return;
  const auto cast = [&](const IValue& value, bool is_actual) {
    size_t next = 0;
    return map_tensors(value, [&](const Tensor& tensor) {
      const at::ScalarType buffer = buffers[next].scalar_type(),
                           result = results[next++].scalar_type();
      if (buffer == result || (is_actual && tensor.scalar_type() != buffer)) return tensor;
      const bool is_wider = c10::promoteTypes(buffer, result) == buffer &&
                            !at::isIntegralType(result, /*includeBool=*/true) &&
                            at::isComplexType(buffer) == at::isComplexType(result);
      return tensor.to(is_wider ? result : buffer);
    });
  };
  actual = cast(actual, true);
  expected = cast(expected, false);
}

// A random op draws in the buffer's order and precision, so other numbers are as right.
bool draws_differently(const Trial& trial) {
  return is_tagged_random(trial.program) &&
         std::ranges::any_of(trial.test_case.terms(), [&](const Term& term) {
           return trial.spec().is_buffer(term.argument()) && term.axis != "same" &&
                  term.axis != "buffer";
         });
}

MaybeFinding check_resizing(const Evidence& evidence) {
  const std::string& error = evidence.run.resize_error;
  if (error.empty()) return {};
  return Finding{Kind::out_resize, "refuses a buffer resized to zero: " + error};
}

const Check kResizing(Moment::kRuntimePassed, 8, check_resizing);

}  // namespace

MaybeFinding check_out_form(const Evidence& evidence) {
  const Run& run = evidence.run;
  if (!run.functional_results) return {};
  const Program& program = evidence.trial.program;
  Values buffers, results = *run.functional_results;
  for (size_t i = 0; i < run.inputs.size(); ++i) {
    if (!program.arguments()[i].is_out()) continue;
    IValue& expected = results.at(buffers.size());
    const bool is_omitted = expected.isTensor() && !expected.toTensor().defined();
    buffers.push_back(is_omitted ? expected : evidence.seen.arguments[i]);
    cast_alike(buffers.back(), expected, run.inputs[i]);
  }
  const MaybeFinding finding = compare_results(program.spec, buffers, results);
  if (finding && finding->kind == Kind::values && draws_differently(evidence.trial)) return {};
  if (!finding && evidence.trial.backend.holds_data() &&
      comparison_of(program.spec.compare, 0) == Comparison::kValues) {
    evidence.trial.note_witness("form");
  }
  return located("against " + program.spec.functional, with_kind_prefix("out_", finding));
}

const Check kOutForm(Moment::kRuntimePassed, 10, check_out_form);

}  // namespace srgen
