// Are a ragged batch's results those of its components?
#include "engine/checks/check.h"

namespace srgen {
namespace {

// The result, taken apart wherever the expected one is. A tuple holds a batch's components.
IValue unbound_like(const IValue& result, const IValue& expected) {
  if (result.isList() && expected.isList()) {
    Values items = items_of(result);
    for (size_t i = 0; i < std::min(items.size(), expected.toListRef().size()); ++i) {
      items[i] = unbound_like(items[i], expected.toListRef()[i]);
    }
    return generic_list(items);
  }
  if (!expected.isTuple() || !result.isTensor() || result.toTensor().dim() == 0) return result;
  const std::vector<Tensor> parts = result.toTensor().unbind();
  return c10::ivalue::Tuple::create(Values(parts.begin(), parts.end()));
}

MaybeFinding check_components(const Evidence& evidence) {
  const std::optional<Values>& expected = evidence.run.by_component;
  if (!expected) return {};
  const IValue results = unbound_like(generic_list(evidence.seen.results), generic_list(*expected));
  const MaybeFinding finding = compare_results(evidence.trial.spec(), items_of(results), *expected);
  if (!finding) evidence.trial.note_witness("components");
  return located("eager and the runtime both differ from the dense op",
                 with_kind_prefix("component_", finding));
}

const Check kComponents(Moment::kRuntimePassed, 20, check_components);

}  // namespace
}  // namespace srgen
