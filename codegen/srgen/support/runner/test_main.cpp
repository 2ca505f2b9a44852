// The test binary's main: one googletest test for each registered op.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "runner/op_test.h"
#include "runner/result_line.h"
#include "spec/case.h"

namespace srgen {
namespace {

constexpr char kUsage[] =
    "srgen's flags, beside googletest's: --seed=N --device=NAME --case=ID --no-known "
    "--combinations=N --timeout=SECONDS --load=LIBRARY --ops-file=FILE --results=FILE --every-case";

struct Flags {
  TestOptions options;
  std::vector<std::string> libraries;
  std::string ops_file;  // one name a line; absent means every op
  std::string results_file;
  bool every_case = false;
};

Flags parse_flags(int argc, char** argv) {
  Flags flags;
  for (const std::string argument : std::vector<const char*>(argv + 1, argv + argc)) {
    const std::string name = argument.substr(0, argument.find('='));
    const std::string value = argument.substr(std::min(name.size() + 1, argument.size()));
    if (name == "--seed") {
      flags.options.settings.seed = std::stoull(value);
    } else if (name == "--device") {
      flags.options.settings.device = value;
    } else if (name == "--case") {
      flags.options.only_case = value;
      Case{value};  // throws now, not once for each op
    } else if (name == "--no-known") {
      flags.options.use_known = false;
    } else if (name == "--combinations") {
      flags.options.combinations = std::stoi(value);
    } else if (name == "--timeout") {
      flags.options.timeout_seconds = std::stod(value);
    } else if (name == "--load") {
      flags.libraries.push_back(value);
    } else if (name == "--ops-file") {
      flags.ops_file = value;
    } else if (name == "--results") {
      flags.results_file = value;
    } else if (name == "--every-case") {
      flags.every_case = true;
    } else {
      throw std::invalid_argument("unknown flag " + argument + "\n" + kUsage);
    }
  }
  return flags;
}

std::vector<std::string> selected_ops(const Flags& flags) {
  std::vector<std::string> names;
  if (flags.ops_file.empty()) {
    for (const auto& entry : registered_ops()) names.push_back(entry.first);
    return names;
  }
  std::ifstream file(flags.ops_file);
  if (!file) throw std::invalid_argument("cannot read " + flags.ops_file);
  for (std::string name; std::getline(file, name);) names.push_back(name);
  return names;
}

class GeneratedTest : public testing::Test {
 public:
  GeneratedTest(std::string op, const Flags& flags, std::ofstream& results)
      : op_(std::move(op)), flags_(flags), results_(results) {}

  void TestBody() override {
    const auto start = std::chrono::steady_clock::now();
    const OpResult result = test_op(build_spec(op_), flags_.options);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (results_.is_open()) {
      results_ << result_line(result, elapsed.count(), flags_.every_case) << std::endl;
    }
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
  std::string op_;
  const Flags& flags_;
  std::ofstream& results_;
};

// `div.Tensor` is the test `div.Tensor`, and `mm` is `mm.default`.
void register_test(const std::string& op, const Flags& flags, std::ofstream& results) {
  std::vector<std::string> parts = split(op, '.');
  std::replace(parts[0].begin(), parts[0].end(), ':', '_');  // a colon separates filters
  parts.emplace_back("default");
  testing::RegisterTest(parts[0].c_str(), parts[1].c_str(), nullptr, nullptr, __FILE__, __LINE__,
                        [&, op] { return new GeneratedTest(op, flags, results); });
}

}  // namespace
}  // namespace srgen

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  srgen::Flags flags;
  std::ofstream results;
  try {
    flags = srgen::parse_flags(argc, argv);
    for (const std::string& library : flags.libraries) {
      if (!dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL)) {
        throw std::invalid_argument(std::string("cannot load ") + dlerror());
      }
    }
    srgen::initialize_engine(flags.options.settings);
    if (!flags.results_file.empty()) results.open(flags.results_file);
    for (const std::string& op : srgen::selected_ops(flags)) {
      srgen::register_test(op, flags, results);
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
  }
  return RUN_ALL_TESTS();
}
