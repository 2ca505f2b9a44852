#include "engine/checks/check.h"

namespace srgen {
namespace {

std::multimap<int, Check::Question>& questions_at(Moment moment) {
  static std::map<Moment, std::multimap<int, Check::Question>> questions;
  return questions[moment];
}

}  // namespace

Check::Check(Moment moment, int place, Question question) {
  questions_at(moment).emplace(place, question);
}

MaybeFinding ask_checks(Moment moment, const Evidence& evidence,
                        const std::function<bool(const Finding&)>& stands) {
  for (const auto& entry : questions_at(moment)) {
    const MaybeFinding finding = entry.second(evidence);
    if (finding && stands(*finding)) return finding;
    if (finding && evidence.run.reference.raised) break;  // there is no result to hold it to
  }
  return {};
}

}  // namespace srgen
