#include "spec/op_spec.h"

#include <stdexcept>

namespace srgen {
namespace {

std::map<std::string, RegisteredOp>& registry() {
  static std::map<std::string, RegisteredOp> ops;
  return ops;
}

Comparisons comparisons(std::initializer_list<const char*> names) {
  static const std::map<std::string, Comparison> kByName = {{"values", Comparison::kValues},
                                                            {"metadata", Comparison::kMetadata},
                                                            {"nothing", Comparison::kNothing}};
  Comparisons result;
  for (const char* name : names) result.listed.push_back(kByName.at(name));
  return result;
}

}  // namespace

Registration::Registration(const char* name, const char* signature, void (*build_inputs)(Op&)) {
  registry()[name] = {signature, build_inputs};
}

const std::map<std::string, RegisteredOp>& registered_ops() { return registry(); }

OpSpec build_spec(const std::string& name) {
  if (!registry().count(name)) throw std::invalid_argument("no test of " + name);
  const RegisteredOp& registered = registry().at(name);
  OpSpec spec;
  spec.name = name;
  spec.signature = registered.signature;
  Op op(spec);
  registered.build_inputs(op);
  return spec;
}

Comparison Comparisons::of(size_t result) const {
  if (listed.size() == 1) return listed[0];
  return result < listed.size() ? listed[result] : Comparison::kValues;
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

void Op::compare(std::initializer_list<const char*> how) { spec_.comparisons = comparisons(how); }

void Op::across_devices(std::initializer_list<const char*> how) {
  spec_.across_devices = comparisons(how);
}

void Op::only_on(const char* device_type) { spec_.only_on = device_type; }

void Op::on_cpu(std::initializer_list<const char*> names) {
  spec_.on_cpu = {names.begin(), names.end()};
}

void Op::constant_output() { spec_.constant_output = true; }

void Op::undefined(const char* cases, const char* reason) { spec_.undefined[cases] = reason; }

void Op::regression(const char* case_id) { spec_.regressions.push_back(case_id); }

void Op::nested(const char* reference, const char* dense_op) {
  spec_.nesting.reference = reference;
  spec_.nesting.dense_op = dense_op;
}

void Op::in_component(const char* name, Expr value) {
  spec_.nesting.in_component[name] = &value.node();
}

void Op::in_batch(const char* name, Expr value) { spec_.nesting.in_batch[name] = &value.node(); }

void Op::known(const KnownDivergence& divergence) {
  spec_.divergences.push_back({divergence.id,
                               {divergence.cases.begin(), divergence.cases.end()},
                               {divergence.kinds.begin(), divergence.kinds.end()},
                               {divergence.devices.begin(), divergence.devices.end()},
                               divergence.since,
                               divergence.before,
                               divergence.intermittent});
}

}  // namespace srgen
