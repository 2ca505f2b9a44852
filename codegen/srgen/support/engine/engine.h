// The torch side of the library, behind a header that needs no torch.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "spec/isolation.h"
#include "spec/progress.h"
#include "spec/settings.h"
#include "spec/spec.h"
#include "spec/verdict.h"

namespace srgen {

// One op or program.
class Engine {
 public:
  virtual ~Engine() = default;

  // The ids of its one-term variations, or of all its ragged cases. Only a pass fills `ids`.
  virtual Verdict list_variations(std::vector<std::string>& ids) = 0;
  // Those of the cases that break one input of an op.
  virtual Verdict list_invalid_cases(std::vector<std::string>&) { return {}; }
  // Those in the recording that is replayed.
  virtual Verdict list_recorded_cases(std::vector<std::string>&) { return {}; }
  // Tells the runtime of a case that is to come. It passes if the case has runs.
  virtual Verdict expect(const std::string& /*case_id*/) { return {}; }
  virtual Verdict check(const std::string& case_id) = 0;
  // Without the runs that trigger a known crash, hang or overflow. `met` has those entries too.
  virtual Verdict check_around_known(const std::string& case_id) { return check(case_id); }
  // Writes the case's graph and inputs to a file that torch.load reads.
  virtual Verdict save(const std::string& case_id, const std::string& path) = 0;
  // Of a saved model.
  virtual Verdict count_nodes(NodeCounts&) { return {Verdict::kUntestable, "it is no model"}; }
  // Follows up a graph's failure. It passes if there is nothing to add. Else the verdict has a
  // divergence or a reduced program.
  // The verdict on a drawn program without its nodes of these kinds, which stand between spaces.
  // It is rejected if it lacks one.
  virtual Verdict check_without(const std::string&, const std::string& /*kinds*/) {
    return {Verdict::kRejected};
  }
  virtual Verdict triage(const std::string& case_id, const Isolation& isolation) = 0;
  // Whether the process can no longer be trusted with another case.
  virtual bool is_poisoned() const = 0;
};

// Once per process, before any fork. It touches no GPU: a context would not survive the fork.
void initialize_engine(const Settings& settings);
// For a forked worker: it replaces the process's allocator.
std::unique_ptr<Engine> make_engine(const Spec& spec, const Settings& settings,
                                    volatile Progress& progress);

// For a process that such a worker forks.
void report_progress_to(volatile Progress& shared);

// An op that every torch has.
Spec probe_spec();
// The subject's known faults, with the kinds that they excuse on this device, layout and torch.
std::vector<Divergence> divergences_here(const Spec& spec, const Settings& settings);

}  // namespace srgen
