// Evaluates table expressions.
#pragma once

#include "engine/device/backend.h"
#include "engine/inputs/data.h"
#include "engine/inputs/dispatch.h"
#include "engine/inputs/sizes.h"
#include "engine/inputs/variation.h"

namespace srgen {

// What an evaluation touched, and so which variations can make a difference.
struct Usage {
  std::set<std::string> sizes;
  std::map<std::string, int> typed_draws;  // by argument: draws that follow the case's dtype
  std::set<std::string> free_data;         // arguments that are free data and nothing else
  bool has_free_values = false;
  bool has_free_floats = false;
  bool has_indices = false;
  bool has_case_dtype = false;
};

// What sets one run's inputs apart from another's.
struct RunParameters {
  Sizes sizes;
  Random random;
  size_t run_index = 0;
};

// Computes the arguments of one run, each once and on demand. That happens on the CPU, so every
// device gets the same values.
class Evaluator {
 public:
  Evaluator(const InputSpec& input_spec, const Case& terms, const Variations& variations,
            RunParameters parameters, const Backend& backend);

  // These expressions win over the usual ones, and over those of earlier calls.
  void prefer(const Spec::Values& expressions);
  // This value stands for the name, whatever its expression.
  void assume(const std::string& name, IValue value) { computed_[name] = std::move(value); }

  // An argument, as its declared type, or a shared value.
  IValue value_of(const std::string& name);
  // Every argument, on the device and laid out.
  Values arguments();
  // Gives an out= form's arguments their buffers, which suit the functional form's results.
  void add_buffers(Values& arguments, const Values& results, bool keep_sizes) const;
  Site site_of(const std::string& name) const;
  const Usage& usage() const { return usage_; }

 private:
  // The argument being evaluated.
  struct Scope {
    const Site& site;
    Random random;
    int draws = 0;
    bool is_fixed = false;
  };

  const Node& expression_of(const std::string& name) const;
  IValue varied_value(Scope& scope);
  IValue evaluate(const Node& node, Scope& scope);
  IValue call(const Node& node, Scope& scope);
  Tensor draw(const std::string& function, const Values& operands, const Keywords& keywords,
              Scope& scope);
  DrawStyle styled(DrawStyle style, const Site& site) const;
  IValue size_symbol(const std::string& name);
  IValue constant(const std::string& name, const Scope& scope);

  const InputSpec& input_spec_;
  const Case& terms_;
  const Variations& variations_;
  RunParameters parameters_;
  const Backend& backend_;
  Spec::Values preferred_;
  std::map<std::string, IValue> computed_;
  std::set<std::string> in_progress_;
  Usage usage_;
};

IValue literal_value(const Node::Literal& literal);

}  // namespace srgen
