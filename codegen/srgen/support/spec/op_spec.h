// What the generated sources registered, as plain data.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "spec/node.h"
#include "srgen/op.h"

namespace srgen {

// From the strictest to the weakest.
enum class Comparison { kValues, kMetadata, kNothing };

// One for all results, or one for each.
struct Comparisons {
  std::vector<Comparison> listed;

  Comparison of(size_t result) const;
};

struct Divergence {
  std::string id;
  std::vector<std::string> cases;
  std::set<std::string> kinds;
  std::set<std::string> devices;
  int since;
  int before;
  bool intermittent;
};

struct OpSpec {
  using Values = std::map<std::string, const Node*>;

  struct Nesting {
    std::string reference;  // empty if the op has no ragged cases
    std::string dense_op;
    Values in_component;
    Values in_batch;
  };

  std::string name;  // as the YAML spells it
  std::string signature;
  Values values;  // arguments and shared values
  std::set<std::string> dims;
  std::map<std::string, Values> named_cases;
  std::string functional;
  Comparisons comparisons;
  Comparisons across_devices;
  std::string only_on;
  std::set<std::string> on_cpu;
  bool constant_output = false;
  std::map<std::string, std::string> undefined;  // case pattern to reason
  std::vector<Divergence> divergences;
  std::vector<std::string> regressions;
  Nesting nesting;
};

struct RegisteredOp {
  const char* signature;
  void (*build_inputs)(Op&);
};

const std::map<std::string, RegisteredOp>& registered_ops();
OpSpec build_spec(const std::string& name);

}  // namespace srgen
