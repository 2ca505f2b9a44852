#include "runner/server.h"

#include "engine/graph_tools.h"
#include "runner/follow_up.h"
#include "runner/protocol.h"
#include "spec/case.h"

namespace srgen {
namespace {

std::string answer_to(const Request& request, SubjectTest& test, bool every_case) {
  Case{request.case_id};  // a malformed id is an error, not a rejected case
  if (request.action == "test") return line_of(test.run(request.case_id), every_case);
  const Answer answer = ask(test.worker(), request);
  return answer.verdict.state == Verdict::kPassed ? line_of(answer)
                                                  : error_line(answer.verdict.message);
}

}  // namespace

int serve_requests(Startup& startup) {
  std::unique_ptr<SubjectTest> test;  // its worker lives until another subject is asked for
  for (std::string line; std::getline(startup.requests, line);) {
    try {
      const Request request = request_from(line);
      if (request.action == "draw") {
        graph_tools().prepare_for_drawing();
        Spec spec;
        spec.name = request.subject.name;
        spec.drawing = request.drawing;
        test = std::make_unique<SubjectTest>(spec, startup.options);
        startup.results << line_of(Answer{}) << std::flush;
        continue;
      }
      if (!test || test->subject() != request.subject) {
        test.reset();  // first, so that its worker can go on
        test = std::make_unique<SubjectTest>(request.subject, startup.options);
      }
      startup.results << answer_to(request, *test, startup.every_case) << std::flush;
    } catch (const std::exception& error) {
      startup.results << error_line(error.what()) << std::flush;
    }
  }
  return 0;
}

}  // namespace srgen

int srgen_run_tests(int argc, char** argv) {
  srgen::Startup startup = srgen::start_up(argc, argv);
  return srgen::serve_requests(startup);
}
