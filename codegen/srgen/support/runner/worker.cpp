#include "runner/worker.h"

#include <cstring>
#include <sstream>

#include "runner/printable.h"
#include "runner/protocol.h"
#include "runner/sanitizer.h"

namespace srgen {
namespace {

constexpr size_t kOutputShown = 600;
constexpr double kSecondsToTriage = 120;  // the engine gives shrinking half of that

Verdict verdict_on_death(const Child& child, double timeout_seconds) {
  const Death& death = child.death();
  const bool is_eagers = child.progress().phase == Phase::kReference;
  std::ostringstream message;
  message << (is_eagers ? "eager " : "the runtime ");
  if (death.timed_out) {
    message << "gave no answer in " << timeout_seconds << " s";
  } else if (death.signal != 0) {
    message << "died of signal " << death.signal << " (" << strsignal(death.signal) << ")";
  } else {
    message << "exited with status " << death.exit_status;
  }
  if (const std::string finding = sanitizers_finding(death.output); !finding.empty()) {
    message << "; " << finding;
  } else if (const size_t length = death.output.size(); length > 0) {
    message << "; it printed: " << death.output.substr(length - std::min(length, kOutputShown));
  }
  const Kind crash = is_eagers ? Kind::eager_crash : Kind::crash;
  const Kind hang = is_eagers ? Kind::eager_timeout : Kind::timeout;
  return {.state = Verdict::kFailed,
          .message = message.str(),
          .kind = death.timed_out ? hang : crash,
          .stack = death.stack};
}

}  // namespace

void Worker::turn_to(const Spec& spec) {
  engine_.reset();
  spec_ = spec;
  is_inherited_ = true;
  if (child_.is_alive()) exchange({"turn", {spec.name, !spec.is_op()}});
}

Answer Worker::exchange(const Request& request, int stop_at) {
  if (!settings_.forks) {
    // A checker's report follows the line of the case that it is about.
    const std::string heading = printable(spec_.name + " --case " + request.case_id);
    if (request.action.starts_with("test")) std::fprintf(stderr, "srgen: %s\n", heading.c_str());
    return engines_answer(request);
  }
  if (!child_.is_alive()) {
    is_inherited_ = false;
    child_.start(
        [&](const std::string& line) { return line_of(engines_answer(request_from(line))); });
  }
  child_.progress().phase = Phase::kReference;
  child_.progress().step = 0;
  child_.progress().stop_at = stop_at;
  const bool is_triage = request.action.starts_with("triage");
  const std::string line = child_.ask(
      line_of(request), is_triage ? kSecondsToTriage + 2 * timeout_seconds_ : timeout_seconds_);
  if (line.empty()) return {verdict_on_death(child_, timeout_seconds_)};
  const Answer answer = answer_from(line);
  if (answer.is_poisoned) child_.stop();
  return answer;
}

Answer Worker::engines_answer(const Request& request) {
  const auto& [action, id] = std::tie(request.action, request.case_id);
  if (action == "turn") {
    engine_.reset();
    spec_ = spec_for(request.subject, settings_);
    return {};
  }
  if (!engine_) engine_ = make_engine(spec_, settings_, child_.progress());
  const Isolation isolation = std::bind_front(&Worker::in_a_fork, this);
  Answer answer;
  answer.verdict = action == "variations"        ? engine_->list_variations(answer.ids)
                   : action == "nodes"           ? engine_->count_nodes(answer.nodes)
                   : action == "invalid"         ? engine_->list_invalid_cases(answer.ids)
                   : action == "recorded"        ? engine_->list_recorded_cases(answer.ids)
                   : action == "expect"          ? engine_->expect(id)
                   : action == "save"            ? engine_->save(id, request.path)
                   : action == "test_without"    ? engine_->check_without(id, request.path)
                   : action == "test_around"     ? engine_->check_around_known(id)
                   : action == "triage"          ? engine_->triage(id, {})
                   : action == "triage_in_forks" ? engine_->triage(id, isolation)
                                                 : engine_->check(id);
  answer.is_poisoned = engine_->is_poisoned();
  return answer;
}

Verdict Worker::in_a_fork(const std::function<Verdict()>& work) const {
  Child fork;
  fork.start([&](const std::string&) {
    report_progress_to(fork.progress());
    return line_of(Answer{work()});
  });
  const std::string line = fork.ask("\n", timeout_seconds_);
  return line.empty() ? verdict_on_death(fork, timeout_seconds_) : answer_from(line).verdict;
}

}  // namespace srgen
