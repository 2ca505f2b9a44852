#include "spec/op_spec.h"

namespace srgen {
namespace {

std::map<std::string, RegisteredOp>& registry() {
  static std::map<std::string, RegisteredOp> ops;
  return ops;
}

}  // namespace

Registration::Registration(const char* name, const char* signature, void (*build_inputs)(Op&)) {
  registry()[name] = {signature, build_inputs};
}

const std::map<std::string, RegisteredOp>& registered_ops() { return registry(); }

OpSpec build_spec(const std::string& name) {
  const RegisteredOp& registered = registry().at(name);
  OpSpec spec;
  spec.name = name;
  spec.signature = registered.signature;
  Op op(spec);
  registered.build_inputs(op);
  return spec;
}

Comparison OpSpec::comparison_of(size_t result) const {
  if (comparisons.size() == 1) return comparisons[0];
  return result < comparisons.size() ? comparisons[result] : Comparison::kValues;
}

void Op::arg(const char* name, Expr value) { spec_.values[name] = &value.node(); }

void Op::dim(const char* name, Expr value) {
  arg(name, value);
  spec_.dims.insert(name);
}

void Op::let(const char* name, Expr value) { arg(name, value); }

void Op::in_case(const char* case_name, const char* name, Expr value) {
  spec_.named_cases[case_name][name] = &value.node();
}

void Op::functional(const char* overload) { spec_.functional = overload; }

void Op::compare(std::initializer_list<const char*> how) {
  static const std::map<std::string, Comparison> kByName = {{"values", Comparison::kValues},
                                                            {"metadata", Comparison::kMetadata},
                                                            {"nothing", Comparison::kNothing}};
  for (const char* name : how) spec_.comparisons.push_back(kByName.at(name));
}

void Op::constant_output() { spec_.constant_output = true; }

void Op::undefined(const char* cases, const char* reason) { spec_.undefined[cases] = reason; }

void Op::known(const KnownDivergence& divergence) {
  spec_.divergences.push_back({divergence.id,
                               {divergence.cases.begin(), divergence.cases.end()},
                               {divergence.kinds.begin(), divergence.kinds.end()},
                               divergence.since,
                               divergence.before,
                               divergence.intermittent});
}

}  // namespace srgen
