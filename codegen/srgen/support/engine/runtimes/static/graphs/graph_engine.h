// An engine whose programs come with their inputs.
#pragma once

#include "engine/engine.h"
#include "engine/runtimes/static/triage/triage.h"

namespace srgen {

class GraphEngine : public Engine {
 public:
  GraphEngine(const Spec& spec, const Settings& settings)
      : context_(spec, Case(kBaseCase), settings) {}

  Verdict check(const std::string& case_id) override;
  Verdict triage(const std::string& case_id, const Isolation& isolation) override;
  bool is_poisoned() const override;

  Verdict list_variations(std::vector<std::string>&) override { return {}; }
  Verdict save(const std::string&, const std::string&) override {
    return {Verdict::kUntestable, "only an op's case can be saved"};
  }

 protected:
  // `steered` gets the ids of the known faults that were cut out of it.
  virtual BoundGraph graph_for_case(const Case& test_case, std::vector<std::string>& steered) = 0;
  // Rejects a program that breaks the runtime's rules. It costs a run, so it waits for a failure.
  virtual void require_supported(const BoundGraph&) const {}
  // Whether the graph that graph_for_case() has just given is what its owner meant.
  virtual MaybeFinding check_reference(const BoundGraph&) const { return {}; }
  // Gives the context the case's mode and options.
  Case enter_case(const std::string& case_id);
  BoundGraph drawn_safely(const std::string& case_id, std::vector<std::string>& steered);
  Verdict attempt(const std::function<Verdict()>& work) const;

  const c10::InferenceMode as_in_the_runtime_;
  GraphContext context_;
};

std::unique_ptr<Engine> make_drawing_engine(const Spec& spec, const Settings& settings);
std::unique_ptr<Engine> make_model_engine(const Spec& spec, const Settings& settings);

}  // namespace srgen
