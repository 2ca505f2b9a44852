#include "spec/spec.h"

#include <algorithm>
#include <stdexcept>

namespace srgen {
namespace {

struct Registered {
  const char* signature;
  void (*build_inputs)(Op&);
};

std::map<Subject, Registered>& registry() {
  static std::map<Subject, Registered> subjects;
  return subjects;
}

template <class Field, class Value>
void set_field(Field& field, Value value) {
  field = value;
}

template <class Field>
void set_field(Field& field, std::initializer_list<const char*> words) {
  field = Field(words.begin(), words.end());
}

}  // namespace

Registration::Registration(const char* name, const char* signature, void (*build_inputs)(Op&)) {
  registry()[{name, signature == nullptr}] = {signature ? signature : "", build_inputs};
}

std::vector<Subject> registered_subjects() {
  std::vector<Subject> subjects;
  for (const auto& entry : registry()) subjects.push_back(entry.first);
  return subjects;
}

Spec build_spec(const Subject& subject) {
  const auto registered = registry().find(subject);
  if (registered == registry().end()) throw std::invalid_argument("no test of " + subject.name);
  Spec spec;
  spec.name = subject.name;
  spec.signature = registered->second.signature;
  Op op(spec);
  registered->second.build_inputs(op);
  return spec;
}

bool Spec::is_buffer(const std::string& argument) const {
  return values.count(argument) && values.at(argument)->calls("out_buffer");
}

bool Spec::varies_a_buffer(const Case& test_case) const {
  return std::ranges::any_of(test_case.terms(),
                             [&](const Term& term) { return is_buffer(term.argument()); });
}

size_t Spec::runs_needed() const {
  size_t runs = 1;
  const auto count = [&](const Values& expressions) {
    for (const auto& entry : expressions) runs = std::max(runs, entry.second->runs_needed());
  };
  count(values);
  for (const auto& entry : named_cases) count(entry.second);
  return runs;
}

Comparison comparison_of(const std::vector<std::string>& how, size_t result) {
  if (how.size() == 1) result = 0;
  if (result >= how.size() || how[result] == "values") return Comparison::kValues;
  return how[result] == "metadata" ? Comparison::kMetadata : Comparison::kNothing;
}

#define SRGEN_ROW_KEY(key, form, rows, allowed) \
  void Op::key(SRGEN_TYPE_OF_##form value) { set_field(spec_.key, value); }
#include "srgen/vocabulary.def"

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

void Op::reference(Expr value) { arg(kReferenceName, value); }

void Op::undefined(const char* cases, const char* reason) { spec_.undefined[cases] = reason; }

void Op::rightly_differs(const char* witness, const char* reason) {
  spec_.rightly_differs[witness] = reason;
}

void Op::regression(const char* case_id) { spec_.regressions.push_back(case_id); }

void Op::nested(const char* reference, const char* dense_op) {
  spec_.nesting.reference = reference;
  spec_.nesting.dense_op = dense_op;
}

void Op::in_component(const char* name, Expr value) {
  spec_.nesting.in_component[name] = &value.node();
}

void Op::in_batch(const char* name, Expr value) { spec_.nesting.in_batch[name] = &value.node(); }

void Op::known(const KnownDivergence& known) {
  spec_.divergences.push_back(divergence_from(known));
  spec_.divergences.back().position = spec_.divergences.size() - 1;
}

Spec spec_for(const Subject& subject, const Settings& settings) {
  Spec spec = settings.model.empty() ? build_spec(subject) : Spec();
  spec.name = subject.name;
  spec.is_model = !settings.model.empty();
  if (settings.device == "cpu" || !spec.named_cases.count("off_cpu")) return spec;
  for (const auto& [name, value] : spec.named_cases.at("off_cpu")) spec.values[name] = value;
  return spec;
}

}  // namespace srgen
