// Are the results the reference's?
#include "engine/checks/graph_rounding.h"
#include "engine/checks/independent.h"

namespace srgen {
namespace {

MaybeFinding in_result(size_t index, size_t count, const MaybeFinding& finding) {
  return located(count == 1 ? "result" : "result " + std::to_string(index), finding);
}

}  // namespace

Criteria criteria_for(const Spec& spec, Comparison how, const IValue& expected) {
  if (!spec.uses_atomics) return {how};
  for (const Tensor& tensor : tensors_in(expected)) {
    if (tensor.is_cpu()) continue;
    return {how, std::bind_front(&Backend::tolerance_against_cpu, &backend_for(tensor.device()))};
  }
  return {how};
}

MaybeFinding compare_results(const Spec& spec, const Values& actual, const Values& expected) {
  for (size_t i = 0; i < actual.size(); ++i) {
    const Criteria criteria = criteria_for(spec, comparison_of(spec.compare, i), expected.at(i));
    if (auto finding = compare(actual[i], expected[i], criteria)) {
      return in_result(i, expected.size(), finding);
    }
  }
  return {};
}

MaybeFinding check_results(const Evidence& evidence) {
  for (size_t i = 0; i < evidence.seen.results.size(); ++i) {
    const auto pick = [i](const Observation& one) { return one.results.at(i); };
    const Comparison how = comparison_of(evidence.trial.spec().compare, i);
    const MaybeFinding finding = is_independent(evidence)
                                     ? compare_independent(evidence, pick, i)
                                     : compare_with_reference(evidence, pick, how);
    if (finding) return in_result(i, evidence.run.reference.results.size(), finding);
  }
  return {};
}

const Check kResults(Moment::kRunReturned, 10, check_results);

}  // namespace srgen
