#include "runner/protocol.h"

#include <nlohmann/json.hpp>

#include "runner/symbols.h"
#include "spec/case.h"

namespace srgen {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReducedProgram, source, ir, arguments, runs, nodes, owner)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelKind, name, meaning, is_own, is_rewrite)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RuntimeDescription, name, title, kernel_kinds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NodePlace, op, module, source, code, inputs)

namespace {

using Json = nlohmann::json;

// A message may quote any bytes.
std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

const char* key_of(const Subject& subject) { return subject.is_program ? "program" : "op"; }

std::string axis_of(const std::string& case_id) {
  if (case_id.starts_with("nested=") || case_id.starts_with("jagged=")) return case_id.substr(0, 6);
  if (case_id.find(',') != std::string::npos) return "combined";
  return case_id.substr(0, case_id.find_first_of(".=@"));
}

void count_one(Json& count) { count = count.is_null() ? 1 : count.get<int>() + 1; }

void put_verdict(Json& json, const Verdict& verdict) {
  json["kind"] = verdict.state == Verdict::kFailed ? name_of(verdict.kind) : "";
  json["message"] = verdict.message;
  json["inputs"] = verdict.inputs;
  json["divergence"] = verdict.divergence;
  if (!verdict.causes.empty()) json["causes"] = verdict.causes;
  if (!verdict.allowance.empty()) json["allowance"] = verdict.allowance;
  if (verdict.reduced) json["cutout"] = *verdict.reduced;
  if (!verdict.repeats.empty()) json["repeats"] = verdict.repeats;
  if (verdict.node) json["node"] = *verdict.node;
  if (!verdict.steered.empty()) json["steered"] = verdict.steered;
}

// In how many cases each agreed, or why it never did.
void put_witnesses(Json& json, const std::vector<CaseResult>& cases) {
  std::map<std::string, int> agreed;
  Witnesses left_out;
  for (const CaseResult& one : cases) {
    for (const auto& [name, abstention] : one.verdict.witnesses)
      abstention.empty() ? void(++agreed[name]) : void(left_out.try_emplace(name, abstention));
  }
  std::erase_if(left_out, [&](const auto& entry) { return agreed.contains(entry.first); });
  json["witnesses"] = agreed;
  json["left_out"] = left_out;
}

}  // namespace

std::string line_of(const Request& request) {
  Json json;
  json["action"] = request.action;
  json[key_of(request.subject)] = request.subject.name;
  json["case"] = request.case_id;
  if (!request.path.empty()) json["path"] = request.path;
  return dumped(json);
}

Request request_from(const std::string& line) {
  const Json json = Json::parse(line);
  Subject subject{"", json.contains("program")};
  subject.name = json.value(key_of(subject), "");
  Request request{json.at("action"), subject, json.value("case", ""), json.value("path", "")};
  if (json.contains("nodes")) request.drawing = {json.at("nodes"), json.at("ops")};
  return request;
}

std::string line_of(const Answer& answer) {
  Json json;
  put_verdict(json, answer.verdict);
  json["state"] = answer.verdict.state;
  json["kernel"] = answer.verdict.kernel;
  json["unimplemented"] = answer.verdict.unimplemented;
  json["witnesses"] = answer.verdict.witnesses;
  json["met"] = answer.verdict.met;
  json["ids"] = answer.ids;
  json["nodes"] = answer.nodes;
  json["poisoned"] = answer.is_poisoned;
  return dumped(json);
}

Answer answer_from(const std::string& line) {
  const Json json = Json::parse(line);
  Verdict verdict{json.at("state"), json.at("message"), {}, json.at("inputs"), json.at("kernel")};
  if (verdict.state == Verdict::kFailed) verdict.kind = kind_named(json.at("kind"));
  verdict.divergence = json.at("divergence");
  verdict.unimplemented = json.at("unimplemented");
  json.at("witnesses").get_to(verdict.witnesses);
  json.at("met").get_to(verdict.met);
  verdict.causes = json.value("causes", verdict.causes);
  verdict.allowance = json.value("allowance", "");
  if (json.contains("cutout")) verdict.reduced = json.at("cutout").get<ReducedProgram>();
  if (json.contains("node")) verdict.node = json.at("node").get<NodePlace>();
  if (json.contains("steered")) verdict.steered = json.at("steered");
  return {verdict, json.at("ids"), json.at("poisoned"), json.at("nodes")};
}

std::string line_of(const TestResult& result, bool every_case) {
  Json json;
  json[key_of(result.subject)] = result.subject.name;
  json["status"] = result.status;
  json["kernel"] = result.kernel;
  json["reason"] = result.reason;
  json["runtime"] = described_runtime();
  json["unimplemented"] = result.unimplemented;
  json["only_recorded"] = result.only_recorded;
  json["not_recorded"] = result.not_recorded;
  json["seconds"] = result.seconds;
  json["counts"] = json["axes"] = Json::object();
  json["bad_term"] = result.has_bad_term();
  json["cases"] = json["rejections"] = json["declines"] = Json::array();
  put_witnesses(json, result.cases);
  for (const CaseResult& one : result.cases) {
    const char* outcome = name_of(one.outcome());
    count_one(json["counts"][outcome]);
    if (!one.verdict.fails_with(Kind::unexpected_pass)) {
      count_one(json["axes"][axis_of(one.id)][outcome]);
    }
    if (!one.was_compared()) {
      json[one.outcome() == Outcome::declined ? "declines" : "rejections"].push_back(
          Json::array({one.id, one.verdict.message}));
    }
    if (!every_case && one.verdict.state != Verdict::kFailed && one.verdict.allowance.empty())
      continue;
    Json& listed = json["cases"].emplace_back();
    put_verdict(listed, one.verdict);
    listed["case"] = one.id;
    listed["outcome"] = outcome;
    // Not for a known crash, so that a green run never reads the symbols.
    if (one.outcome() == Outcome::failed) listed["stack"] = describe_stack(one.verdict.stack);
  }
  return dumped(json);
}

std::string line_of(const RegisteredOperator& op, bool is_from_a_library) {
  Json json;
  json["schema"] = op.schema;
  json["dispatch_keys"] = op.dispatch_keys;
  json["tags"] = op.tags;
  json["loaded"] = is_from_a_library;
  return dumped(json);
}

std::string line_of(const RuntimeKernel& kernel) {
  Json json;
  json["kernel"] = kernel.op;
  json["loaded"] = kernel.is_from_a_library;
  return dumped(json);
}

std::string error_line(const std::string& message) {
  Json json;
  json["error"] = message;
  return dumped(json);
}

}  // namespace srgen
