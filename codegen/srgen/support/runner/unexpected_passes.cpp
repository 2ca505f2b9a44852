// The part of a SubjectTest that holds each listed fault to showing itself.
#include <algorithm>

#include "runner/subject_test.h"

namespace srgen {

void SubjectTest::add_unexpected_passes(bool of_invalid_cases) {
  if (!options_.settings.pads_tensors) return;  // some faults show only in the padding
  for (const Divergence& divergence : divergences_) {
    if (!divergence.devices.count(options_.settings.device_type())) continue;
    if (std::ranges::all_of(divergence.cases, is_invalid_pattern) != of_invalid_cases) continue;
    const auto has_shown = [&] { return confirmed_.contains(divergence.position); };
    if (!has_shown() && !divergence.example.empty()) run_case(divergence.example);
    // A listed combination is seldom among those drawn, so it is run by name.
    for (const std::string& pattern : divergence.cases) {
      if (!has_shown() && pattern.find(',') != std::string::npos &&
          pattern.find_first_of("*?[") == std::string::npos) {
        run_case(pattern);
      }
    }
    if (has_shown() || divergence.intermittent) continue;
    seek_with_other_values(divergence);
    if (has_shown()) continue;
    const std::string message = "the known divergence '" + divergence.id +
                                "' no longer happens; remove the op from it, or end its range "
                                "of torch versions";
    result_.cases.push_back(
        {divergence.cases.front(), {Verdict::kFailed, message, Kind::unexpected_pass}});
  }
}

// One draw may hide a fault that nearly any other shows, as a mask that selects nothing does.
void SubjectTest::seek_with_other_values(const Divergence& divergence) {
  const std::string other_seed = options_.settings.seed == 0 ? "seed=1" : "seed=0";
  std::vector<std::string> ids;
  for (const CaseResult& result : result_.cases) {
    if (result.outcome() != Outcome::passed) continue;
    const Case passed(result.id);
    if (!passed.get("seed").empty()) continue;
    const std::string id = passed.is_base() ? other_seed : result.id + "," + other_seed;
    if (divergence.covers(passed) && divergence.covers(Case(id))) ids.push_back(id);
  }
  for (const std::string& id : ids) announce(id);
  for (const std::string& id : ids) {
    if (run_case(id).state != Verdict::kFailed) result_.cases.pop_back();  // it was only a search
    if (confirmed_.contains(divergence.position)) return;
  }
}

}  // namespace srgen
