// The inputs of each run of a case, and what eager makes of them.
#pragma once

#include "engine/compare.h"
#include "engine/device.h"
#include "engine/engine.h"
#include "engine/evaluator.h"

namespace srgen {

struct Run {
  Values inputs;  // never handed to an op: each call gets a replica
  uint64_t seed;  // of torch's generator, for random ops
  Observation eager;
  std::optional<Values> functional_results;  // for an out= form
  std::string resize_error;                  // set if the out= form refused an empty buffer
  std::optional<Values> by_component;        // for a ragged batch: the dense op's results

  int64_t largest_tensor() const;  // its number of elements
};

class Reference {
 public:
  Reference(const Subject& subject, const Case& test_case, const Settings& settings);

  // Throws if an input cannot be built or eager rejects it.
  std::vector<Run> runs() const;
  Values inputs(const Sizes& sizes, size_t run_index, Usage* usage = nullptr) const;

  // Whether eager gives the same again when fresh memory holds other garbage.
  bool is_repeatable(const Run& run) const;
  // Whether an out= form gave its functional form's result.
  Finding check_out_form(const Run& run) const;
  // Whether a ragged batch's results are those of its components.
  Finding check_components(const Run& run) const;
  Finding check_against_cpu(const Run& run, const Run& on_cpu) const;
  // Whether a kernel could pass by returning one number.
  bool is_degenerate(const std::vector<Run>& runs) const;

  const Case& test_case() const { return case_; }
  void reseed(uint64_t seed) const { seed_default_generators(device_, seed); }
  void synchronize() const { srgen::synchronize(device_); }

 private:
  Run run(const Sizes& sizes, size_t run_index) const;
  Run ragged_run(size_t run_index) const;
  void run_out_form(Run& run) const;
  void set_buffers(Run& run, bool resized_to_zero) const;
  Values outcomes(const Run& run) const;
  Values written_arguments(const Observation& observation) const;

  const Subject& subject_;
  const Case& case_;
  Random random_;
  c10::Device device_;
};

// Each result as the op's row says to compare it.
Finding compare_results(const OpSpec& spec, const Values& actual, const Values& expected);

}  // namespace srgen
