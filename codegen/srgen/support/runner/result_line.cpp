#include "runner/result_line.h"

#include <cstdio>

namespace srgen {
namespace {

std::string json_string(const std::string& text) {
  std::string json = "\"";
  for (const unsigned char letter : text) {
    if (letter < 0x20 || letter == '"' || letter == '\\') {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", letter);
      json += escape;
    } else {
      json += static_cast<char>(letter);
    }
  }
  return json + "\"";
}

std::string json_object(const std::map<std::string, std::string>& members) {
  std::string json;
  for (const auto& [key, value] : members) {
    json += (json.empty() ? "" : ",") + json_string(key) + ":" + value;
  }
  return "{" + json + "}";
}

using Counts = std::map<std::string, int>;  // by outcome

std::string json_counts(const Counts& counts) {
  std::map<std::string, std::string> members;
  for (const auto& [label, total] : counts) members[label] = std::to_string(total);
  return json_object(members);
}

std::string axis_of(const std::string& case_id) {
  if (case_id.starts_with("nested=") || case_id.starts_with("jagged=")) return case_id.substr(0, 6);
  if (case_id.find(',') != std::string::npos) return "combined";
  return case_id.substr(0, case_id.find_first_of(".=@"));
}

}  // namespace

std::string list_line(const std::vector<std::string>& texts) {
  std::string json;
  for (const std::string& text : texts) json += (json.empty() ? "" : ",") + json_string(text);
  return "[" + json + "]";
}

std::string result_line(const OpResult& result, bool every_case) {
  Counts totals;
  std::map<std::string, Counts> by_axis;
  std::string cases;
  for (const CaseResult& one : result.cases) {
    ++totals[one.label()];
    if (one.outcome.kind != "unexpected_pass") ++by_axis[axis_of(one.id)][one.label()];
    if (!every_case && one.outcome.verdict != Verdict::kFailed) continue;
    cases += cases.empty() ? "" : ",";
    cases += json_object({{"case", json_string(one.id)},
                          {"outcome", json_string(one.label())},
                          {"kind", json_string(one.outcome.kind)},
                          {"message", json_string(one.outcome.message)},
                          {"inputs", json_string(one.outcome.inputs)},
                          {"divergence", json_string(one.divergence)}});
  }
  std::map<std::string, std::string> axes;
  for (const auto& [axis, counts] : by_axis) axes[axis] = json_counts(counts);
  return json_object({{"op", json_string(result.op)},
                      {"status", json_string(result.status)},
                      {"kernel", json_string(result.kernel)},
                      {"reason", json_string(result.reason)},
                      {"seconds", std::to_string(result.seconds)},
                      {"counts", json_counts(totals)},
                      {"axes", json_object(axes)},
                      {"cases", "[" + cases + "]"}});
}

}  // namespace srgen
