// A case of a program: the inputs of each of its runs, and what the reference makes of them.
#pragma once

#include "engine/execute/executor.h"
#include "engine/execute/leniency.h"
#include "spec/errors.h"
#include "spec/settings.h"

namespace srgen {

struct Trial {
  const Program& program;
  Case test_case;
  const Backend& backend;
  std::vector<Run> runs{};
  bool shares_a_runtime = true;  // else each run is a runtime's first
  bool shares_a_program = true;  // with other trials, if the runtime compiles in batches
  mutable Leniency leniency{};
  // Set if witnesses are heard: why eager must not be called on other arguments than the run's,
  // which amount to the case with one more term, or "".
  std::function<std::string(const Run&, const Values& arguments, const Term&)> objection_to{};
  mutable Witnesses witnesses{};

  // It has agreed if it did so in any run.
  void note_witness(const char* name, const std::string& abstention = "") const {
    if (abstention.empty()) witnesses[name] = "";
    witnesses.try_emplace(name, abstention);
  }

  const Spec& spec() const { return program.spec; }
};

// The reference has refused the inputs of this run.
struct RefusedRun : Rejection {
  RefusedRun(const Rejection& refusal, Run run) : Rejection(refusal), run(std::move(run)) {}

  Run run;
};

// Throws Rejection if the inputs do not exist, and BadRow if `build` fails in any other way.
Values built_from_rows(const std::function<Values()>& build);
// Null if each term shows in some run. Throws BadTerm for a list position that does not exist.
const Term* term_without_effect(const Trial& trial);

struct TrialOptions {
  std::unique_ptr<Executor> reference{};  // in place of the program's usual one
  // Whether a run is left out, before anything is called on its arguments. The results are the
  // functional form's, once there are any.
  std::function<bool(const Values& arguments, const Values& results)> avoids{};
};

// Throws Rejection if an input does not exist or the reference refuses it.
Trial dense_trial(const Program& program, const Case& test_case, const Settings& settings,
                  TrialOptions options = {});
// The ids of the program's variations. Each has one term, but for a few of buffers.
std::vector<std::string> dense_variations(const Program& program, const Settings& settings);
// Those of the cases that break one input.
std::vector<std::string> invalid_cases(const Program& program, const Settings& settings);
// The first run of such a case, whether or not the reference refuses it.
Run first_broken_run(const Program& program, const Case& test_case, const Settings& settings);

// One line for each.
std::string describe_arguments(const c10::FunctionSchema& schema, const Values& arguments);
// The number of elements in the largest input or result.
int64_t largest_tensor(const Run& run);
// The arguments that the schema lets an op write.
Values written_arguments(const Program& program, const Observation& observation);
// Whether a tensor that the op writes shares memory with another input, or among its own elements.
bool writes_over_an_input(const InputSpec& input_spec, const Run& run);
// What the reference produced, whichever way it hands that over.
Values products_of(const Program& program, const Run& run);

}  // namespace srgen
