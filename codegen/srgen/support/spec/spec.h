// What the generated sources registered, as plain data.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "spec/divergence.h"
#include "spec/node.h"
#include "spec/settings.h"
#include "spec/vocabulary.h"
#include "srgen/op.h"

namespace srgen {

// From the strictest to the weakest.
enum class Comparison { kValues, kMetadata, kNothing };

// `how` is a row's `compare` or `across_devices`: one word for all results, or one for each.
Comparison comparison_of(const std::vector<std::string>& how, size_t result);

// A row's `reference` is among its values, under a name that no argument can have.
inline constexpr char kReferenceName[] = "the reference";

// The rows of one op, or one program row.
struct Spec {
  using Values = std::map<std::string, const Node*>;
  using Flag = bool;
  using Text = std::string;
  using Words = std::vector<std::string>;
  using Arguments = std::set<std::string>;

  struct Nesting {
    std::string reference;  // empty if the op has no ragged cases
    std::string dense_op;
    Values in_component;
    Values in_batch;
  };

  struct Drawing {
    size_t nodes = 0;  // the most ops in a program; 0 if nothing is drawn
    std::vector<std::string> ops{};
  };

  std::string name;       // as the YAML spells it
  std::string signature;  // empty for a program
  Values values;          // arguments and shared values
  std::set<std::string> dims;
  std::map<std::string, Values> named_cases;
  std::string functional;
  std::map<std::string, std::string> undefined;        // case pattern to reason
  std::map<std::string, std::string> rightly_differs;  // witness to reason
  std::vector<Divergence> divergences;
  std::vector<std::string> regressions;
  Nesting nesting;
  Drawing drawing;
  bool is_model = false;
#define SRGEN_ROW_KEY(key, form, rows, allowed) form key{};
#include "srgen/vocabulary.def"

  bool is_op() const { return !signature.empty(); }
  // Whether it names an out= argument that gets its buffer from srgen, not from a row.
  bool is_buffer(const std::string& argument) const;
  bool varies_a_buffer(const Case& test_case) const;
  // The most that any of its expressions needs.
  size_t runs_needed() const;
};

// Ops and programs have names of their own.
struct Subject {
  std::string name;
  bool is_program = false;

  auto operator<=>(const Subject&) const = default;
};

std::vector<Subject> registered_subjects();
// Throws std::invalid_argument if it is not registered.
Spec build_spec(const Subject& subject);
// A saved model has no rows. On another device, the row's case `off_cpu` is the usual one.
Spec spec_for(const Subject& subject, const Settings& settings);

}  // namespace srgen
