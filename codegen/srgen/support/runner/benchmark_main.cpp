// The benchmark binary's main: each selected case is checked, then timed on each executor.
#include <benchmark/benchmark.h>

#include <chrono>
#include <deque>

#include "engine/execute/timer.h"
#include "engine/graph_tools.h"
#include "runner/printable.h"
#include "runner/protocol.h"
#include "runner/startup.h"
#include "runner/tally.h"
#include "runner/usage.h"

namespace srgen {
namespace {

constexpr char kUsualCase[] = "shape=large";

bool has_failure = false;  // of a check, or while timing

struct CheckedCase {
  Spec spec;
  std::string id;
  std::string kernel;
  std::unique_ptr<Timer> timer{};  // made on first use, so that --benchmark_filter saves the work
};

// Fixed work that owes nothing to torch, so its time says how fast the machine is just now. It
// allocates and branches as dispatching does, which a shared core slows more than any kernel.
double control_nanoseconds() {
  const auto start = std::chrono::steady_clock::now();
  for (int round = 0; round < 64; ++round) {
    std::map<std::string, std::vector<int>> lists;
    for (int key = 0; key < 16; ++key) lists[std::to_string(key % 8)].push_back(key);
    benchmark::DoNotOptimize(lists);
  }
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

void measure(benchmark::State& state, CheckedCase& checked, const Settings& settings,
             const std::string& executor) {
  try {
    if (!checked.timer) {
      checked.timer = settings.model.empty() ? make_timer(checked.spec, settings, checked.id)
                                             : graph_tools().make_model_timer(settings, checked.id);
    }
    while (state.KeepRunningBatch(state.max_iterations)) {
      state.SetIterationTime(checked.timer->seconds_for(executor, state.max_iterations));
    }
    state.counters["elements"] = static_cast<double>(checked.timer->elements());
    state.counters["control_ns"] = std::min(control_nanoseconds(), control_nanoseconds());
    if (executor == timed_executors(checked.spec).front()) {
      for (const auto& [op, share] : checked.timer->shares_of_ops())
        state.counters["share:" + op] = share;
    }
    state.SetLabel(checked.kernel);
  } catch (const std::exception& error) {
    has_failure = true;
    state.SkipWithError(printable(error.what()).c_str());
  }
}

void register_benchmarks(CheckedCase& checked, const Settings& settings) {
  for (const std::string& executor : timed_executors(checked.spec)) {
    const std::string name = (checked.spec.is_op() ? "" : "program:") + checked.spec.name + "/" +
                             checked.id + "/" + executor;
    benchmark::RegisterBenchmark(name.c_str(), [&, executor](benchmark::State& state) {
      measure(state, checked, settings, executor);
    })->UseManualTime();
  }
}

void note_failures(const TestResult& result) {
  const auto note = [&](const std::string& what) {
    has_failure = true;
    std::cerr << printable(result.subject.name + " " + what) << "\n";
  };
  if (result.status == "invalid") note("is invalid: " + result.reason);
  for (const CaseResult& one : result.cases) {
    if (one.outcome() == Outcome::failed)
      note("--case=" + one.id + " fails: " + one.verdict.message);
  }
}

// The checks fork, so they all come before the first thread or GPU context of this process.
std::deque<CheckedCase> check_selections(Startup& startup, Tally& tally) {
  std::deque<CheckedCase> passed;
  for (const Request& selection : all_selections(startup)) {
    const std::string id = selection.case_id.empty() ? kUsualCase : selection.case_id;
    const TestResult result = SubjectTest(selection.subject, startup.options).run(id);
    startup.results << line_of(result, /*every_case=*/true) << std::flush;
    tally.add(result);
    note_failures(result);
    const bool is_accepted = result.status == "known" && !startup.options.settings.model.empty();
    if ((result.status == "passed" || is_accepted) && !result.kernel.empty()) {
      passed.push_back({spec_for(selection.subject, startup.options.settings), id, result.kernel});
    }
  }
  return passed;
}

}  // namespace
}  // namespace srgen

int main(int argc, char** argv) {
  srgen::explain_flags_if_asked(argc, argv);
  benchmark::Initialize(&argc, argv);  // under --help it adds its own flags, and exits
  srgen::Startup startup = srgen::start_up(argc, argv);
  const srgen::Settings& settings = startup.options.settings;
  startup.options.settings.requires_effect = false;  // an op with no sizes is timed all the same
  startup.options.settings.hears_witnesses = false;
  srgen::Tally tally;
  std::deque<srgen::CheckedCase> cases = srgen::check_selections(startup, tally);
  srgen::prepare_for_timing(settings, startup.threads);
  for (srgen::CheckedCase& checked : cases) srgen::register_benchmarks(checked, settings);
  benchmark::AddCustomContext("srgen_threads", std::to_string(startup.threads));
  benchmark::AddCustomContext("srgen_device", settings.device);
  benchmark::AddCustomContext("srgen_seed", std::to_string(settings.seed));
  const size_t timed = cases.empty() ? 0 : benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  if (startup.requests.is_open()) return 0;  // the harness judges for itself
  if (!cases.empty()) return timed == 0 || srgen::has_failure ? 1 : 0;
  if (tally.has_compared()) std::cerr << "No case passed its check, so none was timed.\n";
  return std::max(tally.exit_status(), 1);
}
