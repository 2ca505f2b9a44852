#include "engine/runtimes/static/model/saved_model.h"

#include <torch/csrc/jit/passes/freeze_module.h>
#include <torch/csrc/jit/serialization/import.h>
#include <torch/csrc/jit/serialization/pickle.h>

#include <fstream>
#include <regex>

#include "engine/runtimes/static/model/arguments.h"
#include "engine/runtimes/static/model/freezing.h"
#include "engine/values/copy.h"
#include "engine/values/print.h"

namespace srgen {
namespace {

// The planner's buffer serves a size only once it has seen it, so this many runs come again.
constexpr size_t kRunsRepeated = 4;

jit::Module load_module(const std::string& path) {
  jit::Module module;
  try {
    module = jit::load(path, c10::Device(c10::kCPU));
  } catch (const std::exception& error) {
    const std::string cause = message_of(error);
    const bool lacks_a_library =
        cause.find("Unknown builtin op") != cause.npos || cause.find("torch.classes") != cause.npos;
    throw BadTerm(c10::str("torch cannot load the model; ",
                           lacks_a_library ? "give the library of its custom ops with --load"
                                           : "save it again with torch.jit.save",
                           ": ", cause));
  }
  if (!module.find_method("forward")) {
    throw BadTerm(
        "the model has no `forward`, which is all that Static Runtime runs; save a "
        "module whose `forward` calls your method");
  }
  if (module.hasattr("training")) module.eval();
  return module;
}

jit::Module frozen_copy_of(const jit::Module& module) {
  try {
    return jit::freeze_module(module);
  } catch (const std::exception& error) {
    throw BadTerm("the model cannot be frozen, which Static Runtime does first: " +
                  message_of(error));
  }
}

// srgen/model/inputs.py writes it: the runs, and then each case's id with the runs that it has.
Values read_inputs(const std::string& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::vector<char> bytes(std::max<std::streamoff>(file.tellg(), 0));
  file.seekg(0).read(bytes.data(), std::ssize(bytes));
  try {
    return items_of(jit::pickle_load(bytes));
  } catch (const std::exception& error) {
    throw BadTerm("the linked torch cannot read these inputs: " + message_of(error));
  }
}

// The error's class and text, which follow the interpreter's tracebacks.
std::string raised_by_the_model(const std::exception& error) {
  const std::string report = error.what();
  const std::string rest = report.substr(std::min(report.rfind("<--- HERE"), report.size()));
  std::smatch found;
  if (!std::regex_search(rest, found, std::regex(R"(\n[\w.]+: )"))) return message_of(error);
  return rest.substr(found.position() + 1, rest.find_last_not_of('\n') - found.position());
}

}  // namespace

SavedModel::SavedModel(const Settings& settings)
    : seed_(settings.seed),
      loaded_(load_module(settings.model)),
      frozen_(frozen_copy_of(loaded_)),
      graph_(frozen_.get_method("forward").graph()->copy()),
      has_state_(graph_->inputs()[0]->hasUses()) {
  if (!has_state_) graph_->eraseInput(0);
  const Values saved = read_inputs(settings.model_inputs);
  const c10::FunctionSchema& forward = loaded_.get_method("forward").function().getSchema();
  for (const IValue& run : items_of(saved.at(0)))
    runs_.push_back(arguments_for(forward, items_of(run), runs_.size() + 1));
  for (const IValue& one : items_of(saved.at(1))) {
    const Values id_and_runs = items_of(one);
    for (const IValue& index : items_of(id_and_runs.at(1)))
      cases_[id_and_runs[0].toStringRef()].push_back(index.toInt());
  }
}

const std::vector<size_t>& SavedModel::runs_of(const Case& test_case) const {
  const std::string& name = test_case.get("case");
  return cases_.at(name.empty() ? kBaseCase : "case=" + name);
}

const Values& SavedModel::first_arguments(const Case& test_case) const {
  return runs_.at(runs_of(test_case).front());
}

Run SavedModel::run_at(const Case& test_case, size_t position) const {
  const std::vector<size_t>& given = runs_of(test_case);
  return {runs_.at(given[position % given.size()]),
          Random(seed_).branch(std::to_string(position)).next()};
}

std::vector<Observation> SavedModel::observe_as_saved(const Case& test_case,
                                                      const Backend& backend) const {
  const std::vector<size_t>& given = runs_of(test_case);
  const auto interpreter = interpreter_executor(graph_as_saved(loaded_));
  std::vector<Observation> observations;
  // The frozen module shares its tensors, and must not see what these runs write.
  const IValue self = replicate({loaded_._ivalue()}).front();
  for (size_t i = 0; i < given.size() + std::min(given.size(), kRunsRepeated); ++i) {
    const Run run = run_at(test_case, i);
    Values arguments = replicate(run.inputs);
    arguments.insert(arguments.begin(), self);
    backend.reseed(run.seed);
    interpreter->bind(arguments);
    try {
      interpreter->invoke();
    } catch (const std::exception& error) {
      if (i >= given.size()) break;  // as when a cache is full
      throw BadTerm(
          c10::str("the interpreter itself throws on the inputs of run ", given[i] + 1,
                   ", so save inputs that the model takes: ", raised_by_the_model(error)));
    }
    // A later run may write to state that this one has handed out.
    observations.push_back({replicate(interpreter->take_results()),
                            replicate({arguments.begin() + 1, arguments.end()})});
  }
  return observations;
}

BoundGraph SavedModel::graph_for_case(const Case& test_case, size_t runs,
                                      const Backend& backend) const {
  const auto interpreter = interpreter_executor(graph_);
  BoundGraph bound{graph_->copy(), {}};
  IValue self = frozen_._ivalue();
  for (size_t i = 0; i < runs; ++i) {
    Run& run = bound.runs.emplace_back(run_at(test_case, i));
    if (!has_state_) continue;
    run.inputs.insert(run.inputs.begin(), self);
    try {
      self = interpreter->observe(run, backend).arguments[0];
    } catch (const std::exception&) {
      break;  // check_freezing() tells of it
    }
  }
  return bound;
}

std::vector<BoundGraph> SavedModel::every_case(const Backend& backend) const {
  std::vector<BoundGraph> graphs;
  for (const auto& [id, runs] : cases_) {
    if (!id.starts_with("case=run_"))
      graphs.push_back(graph_for_case(Case(id), runs.size(), backend));
  }
  return graphs;
}

}  // namespace srgen
