#include "engine/runtimes/static/triage/places.h"

#include <regex>

#include "spec/case.h"

namespace srgen {
namespace {

struct Frame {
  std::string file;
  size_t line;
  std::string code;
};

// The innermost first. Scripting keeps a function's source, and tracing a whole Python stack.
std::vector<Frame> frames_of(const jit::SourceRange& saved) {
  const jit::SourceRange range = saved.findSourceRangeThatGenerated().value_or(saved);
  const auto& source = range.source();
  if (!source || source->size() == 0 || range.start() >= source->size()) return {};
  std::vector<Frame> frames;
  static const std::regex kTracedFrame(R"((.+)\((\d+)\): \S+)");
  for (const std::string& line : split(range.text().str(), '\n')) {
    std::smatch parts;
    if (line.size() > 1000 || !std::regex_match(line, parts, kTracedFrame)) break;
    frames.push_back({parts[1], std::stoul(parts[2]), ""});
  }
  if (!frames.empty()) return frames;
  const size_t line = source->lineno_for_offset(range.start());
  std::string code = source->get_line(line).str();
  code.erase(0, code.find_first_not_of(" \t"));
  code.erase(code.find_last_not_of(" \r\n") + 1);
  return {{source->filename().value_or("<string>"), source->lineno_to_source_lineno(line), code}};
}

bool is_torchs_own(const Frame& frame) {
  static const std::regex kInTorch(R"((^|/)torch/(nn/|ao/|jit/|_\w+\.py|functional\.py))");
  return std::regex_search(frame.file, kInTorch);
}

}  // namespace

NodePlace place_of(jit::Node* node) {
  std::vector<Frame> frames = frames_of(node->sourceRange());
  std::vector<std::string> modules;
  if (const auto stack = node->callstack()) {
    const std::vector<jit::InlinedCallStackEntry> calls = (*stack)->vec();
    for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
      for (const Frame& frame : frames_of(std::get<1>(*call))) frames.push_back(frame);
      const auto& module = std::get<2>(*call);
      if (module && module->instance_name() != "SELF" &&
          module->instance_name() != "INSTANCE_NAME_UNKNOWN")
        modules.insert(modules.begin(), module->instance_name());
    }
  }
  NodePlace place{.op = node->kind().toQualString(), .module = joined(modules, ".")};
  if (frames.empty()) return place;
  const auto own = std::find_if_not(frames.begin(), frames.end(), is_torchs_own);
  const Frame& frame = own == frames.end() ? frames.front() : *own;
  place.source = c10::str(frame.file, ":", frame.line);
  place.code = frame.code;
  return place;
}

}  // namespace srgen
