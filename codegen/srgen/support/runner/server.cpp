#include "runner/server.h"

#include "runner/result_line.h"
#include "spec/case.h"

namespace srgen {
namespace {

std::string answer_to(const std::vector<std::string>& request, OpTest& test) {
  if (request[0] == "variations") return list_line(test.worker().variations());
  Case{request.at(2)};  // a malformed id is an error, not a rejected case
  if (request[0] == "check") return result_line(test.run(request[2]), /*every_case=*/true);
  const Outcome outcome = test.worker().save(request.at(2), request.at(3));
  if (outcome.verdict != Verdict::kPassed) throw std::runtime_error(outcome.message);
  return list_line({});
}

}  // namespace

int serve_requests(Startup& startup) {
  OpSpec spec;
  std::optional<OpTest> test;  // its worker lives until another op is asked for
  for (std::string line; std::getline(startup.requests, line);) {
    try {
      const std::vector<std::string> request = split(line, '\t');
      if (spec.name != request.at(1)) {
        OpSpec next = build_spec(request[1]);
        test.reset();
        spec = std::move(next);
        test.emplace(spec, startup.options);
      }
      startup.results << answer_to(request, *test) << std::endl;
    } catch (const std::exception& error) {
      startup.results << "error " << list_line({error.what()}) << std::endl;
    }
  }
  return 0;
}

}  // namespace srgen

int srgen_run_tests(int argc, char** argv) {
  srgen::Startup startup = srgen::start_up(argc, argv);
  for (const srgen::Selection& selection : startup.selections) {
    const srgen::OpSpec spec = srgen::build_spec(selection.op);
    const srgen::OpResult result = srgen::OpTest(spec, startup.options).run(selection.only_case);
    startup.results << srgen::result_line(result, startup.every_case) << std::endl;
  }
  return 0;
}
