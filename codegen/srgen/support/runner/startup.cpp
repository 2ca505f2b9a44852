#include "runner/startup.h"

#include <dlfcn.h>

#include <algorithm>
#include <iostream>

#include "runner/printable.h"
#include "runner/protocol.h"
#include "runner/sanitizer.h"
#include "runner/worker.h"
#include "spec/case.h"
#include "spec/runtime_description.h"

namespace srgen {
namespace {

constexpr char kUsualRuntime[] = "static";

// One op or program a line, optionally followed by a space and a case.
std::vector<Request> read_selections(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::invalid_argument("cannot read " + path);
  const std::vector<Subject> subjects = registered_subjects();
  std::vector<Request> selections;
  for (std::string line; std::getline(file, line);) {
    std::vector<std::string> words = split(line, ' ');
    words.resize(2);
    const auto subject = std::find_if(subjects.begin(), subjects.end(),
                                      [&](const Subject& one) { return one.name == words[0]; });
    if (subject == subjects.end()) throw std::invalid_argument("no test of " + words[0]);
    selections.push_back({"test", *subject, words[1]});
  }
  return selections;
}

void load_library(const std::string& path) {
  if (!dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL)) {
    throw std::invalid_argument(std::string("cannot load ") + dlerror());
  }
}

Startup apply_flags(const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    if (argument.starts_with("--load=")) preload_sanitizer_for(argument.substr(7));
  }
  Startup startup;
  Settings& settings = startup.options.settings;
  settings.hears_witnesses = true;
  settings.pads_tensors = !has_address_sanitizer();
  for (const Subject& one : registered_subjects()) startup.selections.push_back({"test", one});
  std::string only_case, runtime = kUsualRuntime;
  for (const std::string& argument : arguments) {
    const std::string name = argument.substr(0, argument.find('='));
    const std::string value = argument.substr(std::min(name.size() + 1, argument.size()));
    if (name == "--seed") {
      settings.seed = std::stoull(value);
    } else if (name == "--runtime") {
      runtime = value;
    } else if (name == "--device") {
      settings.device = value;
    } else if (name == "--max-bytes") {
      settings.max_bytes = std::stoull(value);
    } else if (name == "--case") {
      only_case = value;
    } else if (name == "--no-known") {
      settings.use_known = false;
    } else if (name == "--no-witnesses") {
      settings.hears_witnesses = false;
    } else if (name == "--no-fork") {
      settings.forks = settings.pads_tensors = false;
    } else if (name == "--verdicts") {
      startup.verdicts = value;
    } else if (argument == "--invalid" || argument == "--invalid=only") {
      startup.options.invalid = value.empty() ? InvalidInputs::kEveryOp : InvalidInputs::kOnly;
    } else if (name == "--combinations") {
      startup.options.combinations = std::stoi(value);
    } else if (name == "--timeout") {
      startup.options.timeout_seconds = std::stod(value);
    } else if (name == "--threads") {
      startup.threads = std::stoi(value);
    } else if (name == "--load") {
      load_library(value);
    } else if (name == "--record-in") {
      settings.record_in = value;
    } else if (name == "--replay-from") {
      settings.replay_from = value;
    } else if (name == "--model") {
      settings.model = value;
    } else if (name == "--model-inputs") {
      settings.model_inputs = value;
    } else if (name == "--accept") {
      settings.accepted.insert(value);
    } else if (name == "--ops-file") {
      startup.selections = read_selections(value);
    } else if (name == "--results") {
      startup.results.open(value);
      if (!startup.results) throw std::invalid_argument("cannot write " + value);
    } else if (name == "--requests") {
      startup.requests.open(value);
      if (!startup.requests) throw std::invalid_argument("cannot read " + value);
    } else if (name == "--layout") {
      if (value != kStrided && value != "nested" && value != kJagged)
        throw std::invalid_argument("unknown layout " + value);
      settings.layout = value;
    } else if (name == "--every-case") {
      startup.every_case = true;
    } else {
      throw std::invalid_argument("unknown flag " + argument + "; --help lists them");
    }
  }
  select_runtime(runtime);
  settings.hears_witnesses &= runtime == kUsualRuntime;  // another run would only repeat them
  for (Request& selection : startup.selections) {
    if (selection.case_id.empty()) selection.case_id = only_case;
    const Case test_case(selection.case_id);  // throws now, not once for each op
    if (selection.case_id.empty()) continue;
    settings.layout = test_case.tensor_layout();
    settings.requires_effect = true;
  }
  return startup;
}

void require_device(const Settings& settings) {
  constexpr double kSecondsToStart = 120;
  const Verdict verdict =
      Worker(probe_spec(), settings, kSecondsToStart).exchange({"test", {}, kBaseCase}).verdict;
  if (verdict.fails_with(Kind::internal) || verdict.fails_with(Kind::eager_crash) ||
      verdict.fails_with(Kind::eager_timeout)) {
    throw std::invalid_argument("cannot use " + settings.device + ": " + verdict.message);
  }
}

[[noreturn]] void refuse(const std::exception& error) {
  std::cerr << printable(error.what()) << "\n";
  std::exit(2);
}

}  // namespace

std::vector<Request> all_selections(Startup& startup) {
  if (!startup.requests.is_open()) return startup.selections;
  std::vector<Request> selections;
  try {
    for (std::string line; std::getline(startup.requests, line);) {
      Case{selections.emplace_back(request_from(line)).case_id};
    }
  } catch (const std::exception& error) {
    refuse(error);
  }
  return selections;
}

Startup start_up(int argc, char** argv) {
  try {
    Startup startup = apply_flags({argv + 1, argv + argc});
    initialize_engine(startup.options.settings);
    if (startup.options.settings.device != "cpu") require_device(startup.options.settings);
    return startup;
  } catch (const std::exception& error) {
    refuse(error);
  }
}

}  // namespace srgen
