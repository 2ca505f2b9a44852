// The one place where table expressions are evaluated.
#pragma once

#include "engine/data.h"
#include "engine/dispatch.h"
#include "engine/sizes.h"
#include "engine/subject.h"
#include "spec/case.h"

namespace srgen {

// What an evaluation touched, and so which variations can make a difference.
struct Usage {
  std::set<std::string> sizes;
  std::map<std::string, int> typed_draws;  // by argument: draws that follow the case's dtype
  std::set<std::string> free_data;         // arguments that are free data and nothing else
  bool has_free_values = false;
  bool has_indices = false;
};

// Computes the arguments of one run, each once and on demand. That happens on the CPU, so every
// device gets the same values.
class Evaluator {
 public:
  Evaluator(const Subject& subject, const Case& test_case, Sizes sizes, Random random,
            c10::Device device);

  // These expressions win over the op's usual ones, and over those of earlier calls.
  void prefer(const OpSpec::Values& expressions);

  // An argument, as its declared type, or a shared value.
  IValue value_of(const std::string& name);
  const Node& expression_of(const std::string& name) const;
  const Usage& usage() const { return usage_; }

 private:
  // The argument being evaluated.
  struct Scope {
    const std::string& name;
    Random random;
    int draws = 0;
    bool is_fixed = false;
  };

  IValue varied_value(Scope& scope);
  IValue reshaped(const std::string& name, IValue value) const;
  IValue evaluate(const Node& node, Scope& scope);
  IValue call(const Node& node, Scope& scope);
  Tensor draw(const std::string& function, const Values& operands, const Keywords& keywords,
              Scope& scope);
  at::ScalarType drawn_dtype(at::ScalarType base, Scope& scope);
  IValue size_symbol(const std::string& name);
  IValue constant(const std::string& name) const;

  const Subject& subject_;
  const Case& case_;
  Sizes sizes_;
  Random random_;
  c10::Device device_;
  OpSpec::Values preferred_;
  std::map<std::string, IValue> computed_;
  std::set<std::string> in_progress_;
  Usage usage_;
};

}  // namespace srgen
