// The test binary's main: one googletest test for each registered op.
#include <gtest/gtest.h>

#include <algorithm>

#include "runner/result_line.h"
#include "runner/server.h"
#include "spec/case.h"

namespace srgen {
namespace {

class GeneratedTest : public testing::Test {
 public:
  GeneratedTest(const Selection& selection, Startup& startup)
      : selection_(selection), startup_(startup) {}

  void TestBody() override {
    const OpSpec spec = build_spec(selection_.op);
    const OpResult result = OpTest(spec, startup_.options).run(selection_.only_case);
    startup_.results << result_line(result, startup_.every_case) << std::endl;
    RecordProperty("kernel", result.kernel);
    if (result.status == "skipped") GTEST_SKIP() << result.reason;
    if (result.status == "invalid") FAIL() << "invalid base case: " << result.reason;
    for (const CaseResult& one : result.cases) {
      if (one.outcome.verdict != Verdict::kFailed || !one.divergence.empty()) continue;
      ADD_FAILURE() << "--case=" << one.id << ": " << one.outcome.message << "\n"
                    << one.outcome.inputs;
    }
  }

 private:
  const Selection& selection_;
  Startup& startup_;
};

// `div.Tensor` is the test `div.Tensor`, and `mm` is `mm.default`.
void register_test(const Selection& selection, Startup& startup) {
  std::vector<std::string> parts = split(selection.op, '.');
  std::replace(parts[0].begin(), parts[0].end(), ':', '_');  // a colon separates filters
  parts.emplace_back("default");
  testing::RegisterTest(parts[0].c_str(), parts[1].c_str(), nullptr, nullptr, __FILE__, __LINE__,
                        [&] { return new GeneratedTest(selection, startup); });
}

}  // namespace
}  // namespace srgen

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  srgen::Startup startup = srgen::start_up(argc, argv);
  if (startup.requests.is_open()) return srgen::serve_requests(startup);
  for (const auto& selection : startup.selections) srgen::register_test(selection, startup);
  return RUN_ALL_TESTS();
}
