// The test binary's main: one googletest test for each registered op and program.
#include <fnmatch.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>

#include "runner/printable.h"
#include "runner/protocol.h"
#include "runner/server.h"
#include "runner/symbols.h"
#include "runner/tally.h"
#include "runner/usage.h"
#include "spec/case.h"

namespace srgen {
namespace {

Tally tally;

class GeneratedTest : public testing::Test {
 public:
  GeneratedTest(const Request& selection, Startup& startup)
      : selection_(selection), startup_(startup) {}

  void TestBody() override {
    const TestResult result =
        SubjectTest(selection_.subject, startup_.options).run(selection_.case_id);
    startup_.results << line_of(result, startup_.every_case) << std::flush;
    tally.add(result);
    RecordProperty("kernel", result.kernel);
    if (result.status == "skipped") GTEST_SKIP() << printable(result.reason);
    if (result.status == "invalid") FAIL() << "invalid base case: " << printable(result.reason);
    for (const CaseResult& one : result.cases) {
      if (one.outcome() != Outcome::failed) continue;
      ADD_FAILURE() << printable("--case=" + one.id + ": " + one.verdict.message + "\n" +
                                 one.verdict.inputs +
                                 joined(describe_stack(one.verdict.stack), "\n"));
    }
  }

 private:
  const Request& selection_;
  Startup& startup_;
};

// For cmake/one_test.sh. A file's first line is the test's exit status, and the rest its output.
class VerdictWriter final : public testing::EmptyTestEventListener {
 public:
  explicit VerdictWriter(std::string folder) : folder_(std::move(folder)) {}

  void OnTestEnd(const testing::TestInfo& test) override {
    constexpr int kSkipped = 77;
    const testing::TestResult& result = *test.result();
    std::ofstream file(folder_ + "/" + test.test_suite_name() + "." + test.name());
    file << (result.Failed() ? 1 : result.Skipped() ? kSkipped : 0) << "\n";
    for (int i = 0; i < result.total_part_count(); ++i) {
      file << result.GetTestPartResult(i).message() << "\n";
    }
  }

 private:
  const std::string folder_;
};

// `div.Tensor` is the test `div.Tensor`, `mm` is `mm.default`, and a program is `programs.NAME`.
const testing::TestInfo* register_test(const Request& selection, Startup& startup) {
  std::vector<std::string> parts = split(selection.subject.name, '.');
  if (selection.subject.is_program) parts.insert(parts.begin(), "programs");
  std::replace(parts[0].begin(), parts[0].end(), ':', '_');  // a colon separates filters
  parts.emplace_back("default");
  return testing::RegisterTest(parts[0].c_str(), parts[1].c_str(), nullptr, nullptr, __FILE__,
                               __LINE__, [&] { return new GeneratedTest(selection, startup); });
}

// googletest does not say this of another shard's test.
bool passes_the_filter(const testing::TestInfo& test) {
  const std::string name = std::string(test.test_suite_name()) + "." + test.name();
  const auto is_among = [&](const std::string& patterns) {
    return std::ranges::any_of(split(patterns, ':'), [&](const std::string& pattern) {
      // To googletest a bracket is a plain character, and no name has one.
      return pattern.find('[') == pattern.npos &&
             fnmatch(pattern.c_str(), name.c_str(), FNM_NOESCAPE) == 0;
    });
  };
  const std::string filter = testing::GTEST_FLAG(filter);
  const size_t dash = filter.find('-');
  return (dash == 0 || is_among(filter.substr(0, dash))) &&
         (dash == filter.npos || !is_among(filter.substr(dash + 1)));
}

// A shard may have no tests, or only skipped ones, as long as the whole run compares something.
void try_the_other_shards(const Startup& startup,
                          const std::vector<const testing::TestInfo*>& tests) {
  const bool has_base = startup.options.settings.layout == kStrided;
  for (size_t i = 0; i < tests.size() && !tally.has_compared(); ++i) {
    if (!tests[i]->is_in_another_shard() || !passes_the_filter(*tests[i])) continue;
    const Request& selection = startup.selections[i];
    const std::string id = selection.case_id.empty() && has_base ? kBaseCase : selection.case_id;
    tally.add(SubjectTest(selection.subject, startup.options).run(id));
  }
}

}  // namespace
}  // namespace srgen

int main(int argc, char** argv) {
  const bool wants_help = srgen::explain_flags_if_asked(argc, argv);
  testing::InitGoogleTest(&argc, argv);
  if (wants_help) return 0;
  srgen::Startup startup = srgen::start_up(argc, argv);
  if (startup.requests.is_open()) return srgen::serve_requests(startup);
  std::vector<const testing::TestInfo*> tests;
  for (const auto& selection : startup.selections) {
    tests.push_back(srgen::register_test(selection, startup));
  }
  if (!startup.verdicts.empty()) {
    testing::UnitTest::GetInstance()->listeners().Append(
        new srgen::VerdictWriter(startup.verdicts));
  }
  const int status = RUN_ALL_TESTS();
  if (status != 0 || testing::GTEST_FLAG(list_tests)) return status;
  if (testing::GTEST_FLAG(repeat) != 0) srgen::try_the_other_shards(startup, tests);
  return srgen::tally.exit_status();
}
