// Does an in-place or `_foreach` overload give what the functional one does? checks/out_form.cpp
// asks that of an out= form.
#include "engine/inputs/dispatch.h"
#include "engine/inputs/progress.h"
#include "engine/inputs/rejection.h"
#include "engine/values/copy.h"
#include "engine/witnesses/weighing.h"

namespace srgen {
namespace {

constexpr std::string_view kForeach = "aten::_foreach_";

Values call_other_form(const jit::Operator& op, const Values& arguments, const Evidence& evidence) {
  try {
    return eager_executor(op)
        ->observe_as_reference({arguments, evidence.run.seed}, evidence.trial.backend)
        .results;
  } catch (const Rejection& refusal) {
    throw Abstention{
        c10::str(op.schema().operator_name(), " refuses the inputs: ", refusal.what())};
  }
}

// In order, whatever their names. Trailing ones that are None may be left over.
std::optional<Values> fitted_to(const c10::FunctionSchema& schema, const Values& given) {
  Values stack;
  for (const c10::Argument& argument : schema.arguments()) {
    const auto value = stack.size() < given.size() ? coerce(given[stack.size()], argument)
                                                   : argument.default_value();
    if (!value) return {};
    stack.push_back(*value);
  }
  for (size_t i = stack.size(); i < given.size(); ++i) {
    if (!given[i].isNone()) return {};
  }
  return stack;
}

Values item_by_item(const Evidence& evidence, const std::string& name, const Values& inputs) {
  const auto& overloads = jit::getAllOperatorsFor(c10::Symbol::fromQualString(name));
  c10::List<Tensor> results;
  for (size_t item = 0; item < inputs[0].toListRef().size(); ++item) {
    Values given = inputs;
    for (IValue& one : given) one = one.isList() ? one.toListRef().at(item) : one;
    const auto op = std::ranges::find_if(overloads, [&](const auto& one) {
      return one->isC10Op() && !one->schema().is_mutable() && fitted_to(one->schema(), given);
    });
    if (op == overloads.end()) throw Abstention{"no overload of " + name + " takes its items"};
    const Values result = call_other_form(**op, *fitted_to((*op)->schema(), given), evidence);
    results.push_back(result.at(0).toTensor());
  }
  return {results};
}

Values by_the_functional_form(const Evidence& evidence, const Values& inputs) {
  const Program& program = evidence.trial.program;
  const std::string& name = program.spec.functional;
  const auto op = jit::findOperatorFor(jit::parseName(qualified(name)));
  if (!op) throw Abstention{"the linked torch lacks " + name};
  Values results = call_other_form(*op, inputs, evidence);
  const Values own = written_arguments(program, {{}, inputs});
  if (results.size() != own.size()) throw Abstention{name + " has other results"};
  // A written tensor keeps its dtype.
  for (size_t i = 0; i < results.size(); ++i) results[i] = rounded_like(own[i], results[i]);
  return results;
}

const Witness kForm("form", 10, [](const Evidence& evidence) {
  const Program& program = evidence.trial.program;
  const bool is_foreach = program.schema.name().starts_with(kForeach) &&
                          !program.schema.is_mutable() && evidence.run.inputs.at(0).isList();
  if (program.functional) throw Abstention{"its buffers hold no values to compare"};
  if (program.spec.functional.empty() && !is_foreach) throw Abstention{"it is the functional form"};
  require_no_random_numbers(evidence);
  if (!is_foreach) {
    return weigh(
        evidence, Kind::form_values, "its result",
        {program.spec.functional + "'s", std::bind_front(by_the_functional_form, evidence)});
  }
  const std::string name = "aten::" + program.schema.name().substr(kForeach.size());
  return weigh(evidence, Kind::form_values, "its result",
               {name + "'s on each item", std::bind_front(item_by_item, evidence, name)});
});

}  // namespace
}  // namespace srgen
