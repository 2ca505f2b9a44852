// Does what a model has stored outlive the results that the runtime takes back?
#include "engine/checks/check.h"

namespace srgen {
namespace {

bool has_lost_its_memory(const Tensor& tensor) {
  return is_plain(tensor) && tensor.numel() > 0 && tensor.storage().data() == nullptr;
}

std::optional<std::string> place_of_freed_tensor(const IValue& value) {
  if (value.isTensor())
    return has_lost_its_memory(value.toTensor()) ? std::optional("") : std::nullopt;
  const Values items = is_container(value) ? items_of(value) : Values();
  for (size_t i = 0; i < items.size(); ++i) {
    if (const auto place = place_of_freed_tensor(items[i]))
      return ": " + name_of_item(value, i) + *place;
  }
  return {};
}

MaybeFinding check_freed(const Evidence& evidence) {
  const Values& arguments = evidence.seen.arguments;
  for (size_t i = 0; evidence.executor->takes_results_back() && i < arguments.size(); ++i) {
    if (const auto place = place_of_freed_tensor(arguments[i])) {
      return Finding{Kind::overwritten,
                     c10::str("argument ", evidence.trial.program.arguments()[i].name(), *place,
                              ": the stored tensor was freed along with the managed outputs")};
    }
  }
  return {};
}

const Check kFreed(Moment::kRunFinished, 15, check_freed);

}  // namespace
}  // namespace srgen
