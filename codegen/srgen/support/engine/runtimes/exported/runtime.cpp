// The bridge to a runtime that is a Python function of an exported program. The other end is
// srgen/runtimes/exported/bridge.py.
#include "engine/execute/runtime.h"

#include <c10/util/ScopeExit.h>

#include "engine/execute/python_host.h"
#include "engine/inputs/progress.h"

namespace srgen::exported {
namespace {

Values items_of(const IValue& tuple) { return tuple.toTupleRef().elements().vec(); }

// Python has its own time limits, for compiling and for running.
Values ask_about(const std::string& question, const Trial& trial) {
  Values runs;
  for (const Run& run : trial.runs) runs.push_back(generic_list(run.inputs));
  const c10::FunctionSchema& schema = trial.program.op->schema();
  enter(Phase::kWaiting);
  const auto resume = c10::make_scope_exit([] { enter(Phase::kReference); });
  return ask_host(question, {schema.name(), schema.overload_name(), generic_list(runs),
                             !trial.shares_a_program});
}

// What another process made of one run.
struct Reply {
  explicit Reply(const Values& fields)
      : ending(fields.at(0).toStringRef()),
        message(fields.at(1).toStringRef()),
        results(items_of(fields.at(2))),
        inputs_after(tensors_in(fields.at(3))) {}

  std::string ending;  // "returned", "unexportable", "declined", or a kind of failure
  std::string message;
  Values results;
  std::vector<Tensor> inputs_after;  // none if they are unchanged
};

class ReplyExecutor final : public Executor {
 public:
  ReplyExecutor(const Trial& trial, std::string kernel, std::vector<Reply> replies)
      : trial_(trial), kernel_(std::move(kernel)), replies_(std::move(replies)) {}

  bool copies(size_t) const override { return true; }
  bool is_independent() const override { return true; }
  std::string kernel() const override { return kernel_; }

  void turn_to(const Run& run) override { reply_ = &replies_.at(&run - trial_.runs.data()); }
  void bind(const Values& arguments) override { inputs_ = tensors_in(arguments); }

  void invoke() override {
    if (reply_->ending == "declined") throw Declined(reply_->message);
    if (reply_->ending != "returned")
      throw CaughtFault(kind_named(reply_->ending), reply_->message);
    for (size_t i = 0; i < reply_->inputs_after.size(); ++i)
      inputs_.at(i).copy_(reply_->inputs_after[i]);
  }

  Values take_results() override { return as_declared(trial_.program.schema, reply_->results); }

 private:
  const Trial& trial_;
  const std::string kernel_;
  const std::vector<Reply> replies_;
  const Reply* reply_ = nullptr;
  std::vector<Tensor> inputs_;
};

class ExportedRuntime final : public Runtime {
 public:
  ExportedRuntime(RuntimeDescription description, std::optional<int> release)
      : Runtime(std::move(description)), release_(release) {}

  std::string misfit_of(const Term& term, const Spec&) const override {
    if (term.axis == "invalid") return "an exported program promises nothing for invalid inputs";
    if (term.axis == "same" || term.axis == "overlap")
      return "each input of an exported program has memory of its own";
    const bool is_strided = term.axis == "order" || term.axis == "step" ||
                            (term.axis == "layout" && term.value != "channels_last");
    return is_strided || Case({term}).is_ragged()
               ? "programs are exported for contiguous and channels-last tensors"
               : "";
  }

  void expect(const Trial& trial) const override {
    require_exportable(trial);
    ask_about("expect", trial);
  }

  std::vector<Mode> modes_for(const Trial& trial) const override {
    require_exportable(trial);
    const Values answer = ask_about("run_exported", trial);
    std::vector<Reply> replies;
    for (const IValue& one : items_of(answer.at(1))) {
      const Reply& reply = replies.emplace_back(items_of(one));
      if (reply.ending == "unexportable") throw Rejection(reply.message);
    }
    return {{"exported", [&trial, kernel = answer.at(0).toStringRef(), replies] {
               return std::make_unique<ReplyExecutor>(trial, kernel, replies);
             }}};
  }

  std::optional<int> release_behind(const Spec&) const override { return release_; }

 private:
  static void require_exportable(const Trial& trial) {
    const Program& program = trial.program;
    const bool is_the_probe = program.spec.name.empty();
    if (!program.op || is_the_probe || program.schema.is_mutable())
      throw Untestable("only the overloads that write to no argument are exported");
    const auto is_fresh = [](const Tensor& one) {
      return !is_plain(one) ||
             (one.storage_offset() == 0 && one.is_contiguous(one.suggest_memory_format()));
    };
    for (const Run& run : trial.runs) {
      if (program.spec.sees_memory && !std::ranges::all_of(tensors_in(run.inputs), is_fresh)) {
        throw Rejection(
            c10::str(kUnexportable, ": it shows an input's memory, which is not dense"));
      }
    }
  }

  const std::optional<int> release_;
};

}  // namespace
}  // namespace srgen::exported

// For srgen.runtimes.exported.bridge, once it has offered its ops.
extern "C" void srgen_add_exported_runtime() {
  using namespace srgen;
  const Values fields = ask_host("describe_runtime", {});
  RuntimeDescription description{fields.at(0).toStringRef(), fields.at(1).toStringRef(), {}, true};
  for (const IValue& one : exported::items_of(fields.at(2))) {
    const Values kind = exported::items_of(one);
    description.kernel_kinds.push_back(
        {kind[0].toStringRef(), kind[1].toStringRef(), kind[2].toBool(), kind[3].toBool()});
  }
  static const exported::ExportedRuntime runtime(description, fields.at(3).toOptional<int64_t>());
}
