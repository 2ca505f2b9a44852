// The overload under test, as the linked torch knows it.
#pragma once

#include "engine/torch.h"
#include "spec/op_spec.h"

namespace srgen {

// No graph can reach the overload.
struct Untestable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// One call: what came back, and the arguments as it left them.
struct Observation {
  Values results;
  Values arguments;
};

class Subject {
 public:
  // Throws Untestable if the linked torch lacks the overload or declares it differently.
  explicit Subject(const OpSpec& spec);

  const OpSpec& spec() const { return spec_; }
  const c10::FunctionSchema& schema() const { return schema_; }
  const std::vector<c10::Argument>& arguments() const { return schema_.arguments(); }
  const c10::Argument* find_argument(const std::string& name) const;
  bool has_functional_form() const { return functional_ != nullptr; }

  torch::jit::Operation operation() const { return operator_->getOperation(); }
  // Both work on a copy of the inputs.
  Observation call_eager(const Values& inputs) const;
  Values call_functional_form(const Values& inputs) const;

 private:
  const OpSpec& spec_;
  c10::FunctionSchema schema_;
  std::shared_ptr<torch::jit::Operator> operator_;
  std::shared_ptr<torch::jit::Operator> functional_;
};

bool is_written(const c10::Argument& argument);

}  // namespace srgen
