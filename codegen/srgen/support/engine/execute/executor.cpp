#include "engine/execute/executor.h"

#include <c10/util/ScopeExit.h>

#include "engine/inputs/dispatch.h"
#include "engine/inputs/progress.h"
#include "engine/inputs/rejection.h"
#include "engine/values/copy.h"

namespace srgen {
namespace {

class StackExecutor : public Executor {
 public:
  void bind(const Values& arguments) override { inputs_ = arguments; }
  Values take_results() override { return std::exchange(stack_, {}); }

 protected:
  Values inputs_, stack_;
};

class EagerExecutor : public StackExecutor {
 public:
  // TorchScript has its own copy of a few ops, such as size.int; eager is the dispatcher's.
  explicit EagerExecutor(const jit::Operator& op)
      : op_(op), handle_(c10::Dispatcher::singleton().findSchema(op.schema().operator_name())) {}

  void invoke() override {
    stack_ = inputs_;
    handle_ ? handle_->callBoxed(stack_) : op_.getOperation()(stack_);
  }

 private:
  const jit::Operator& op_;
  std::optional<c10::OperatorHandle> handle_;
};

class FunctionalExecutor final : public EagerExecutor {
 public:
  explicit FunctionalExecutor(const Program& program)
      : EagerExecutor(*program.functional), program_(program) {}

  void bind(const Values& arguments) override {
    Keywords keywords;
    for (size_t i = 0; i < arguments.size(); ++i) {
      // By the linked torch's names, which the YAML may have changed.
      if (program_.arguments()[i].is_out()) continue;
      keywords[program_.op->schema().arguments()[i].name()] = arguments[i];
    }
    const auto stack = bind_arguments(program_.functional->schema(), {}, keywords);
    TORCH_CHECK(stack, program_.spec.functional, " does not take the arguments of its out= form");
    inputs_ = *stack;
  }

 private:
  const Program& program_;
};

class InterpreterExecutor : public StackExecutor {
 public:
  explicit InterpreterExecutor(const std::shared_ptr<jit::Graph>& graph)
      : code_(graph, "program") {}

  void invoke() override {
    stack_ = inputs_;
    jit::InterpreterState(code_).run(stack_);
  }

 private:
  const jit::Code code_;
};

class RaisingReference final : public InterpreterExecutor {
 public:
  explicit RaisingReference(const Program& program)
      : InterpreterExecutor(program.graph), words_(program.spec.raises) {}

 private:
  // The first lines quote the source, which may hold the words too; the error itself comes last.
  bool is_answer(const std::exception& error, const Run&) const override {
    const std::string report = error.what();
    const size_t quote_end = report.rfind("<--- HERE");
    const size_t start = report.find("Error: ", quote_end == report.npos ? 0 : quote_end);
    return report.find(words_, start == report.npos ? 0 : report.rfind('\n', start) + 1) !=
           report.npos;
  }

  const std::string words_;
};

// What a kernel does with a broken input must not depend on what lies beside its tensors, nor on
// how much memory the machine can spare for a huge count.
auto fences_for(const Run& run, const Backend& backend) {
  const bool limits_heap = run.is_broken && backend.device().is_cpu();
  set_host_fences(run.is_broken);
  if (limits_heap) limit_host_heap(true);
  return c10::make_scope_exit([=] {
    set_host_fences(false);
    if (limits_heap) limit_host_heap(false);
  });
}

}  // namespace

// A Rejection comes from srgen's limit on memory, not from the op.
bool Executor::is_answer(const std::exception& error, const Run& run) const {
  if (dynamic_cast<const CaughtFault*>(&error)) return false;
  return run.reference.raised || (run.is_broken && !dynamic_cast<const Rejection*>(&error));
}

Observation Executor::prepare(const Run& run, const Backend& backend) {
  announce(run.inputs);
  Observation seen{{}, replicate(run.inputs)};
  backend.reseed(run.seed);
  turn_to(run);
  bind(seen.arguments);
  return seen;
}

void Executor::call(const Run& run, const Backend& backend, Observation& seen) {
  try {
    invoke();
    seen.results = take_results();
  } catch (const std::exception& error) {
    if (!is_answer(error, run)) throw;
    seen.raised = true;
    seen.error = message_of(error);
  }
  backend.synchronize();
}

Observation Executor::observe(const Run& run, const Backend& backend) {
  const auto fences = fences_for(run, backend);
  Observation seen = prepare(run, backend);
  call(run, backend, seen);
  return seen;
}

Observation Executor::observe_as_reference(const Run& run, const Backend& backend) {
  const auto fences = fences_for(run, backend);
  Observation seen = prepare(run, backend);
  call_reference([&] { call(run, backend, seen); });
  return seen;
}

std::unique_ptr<Executor> eager_executor(const jit::Operator& op) {
  return std::make_unique<EagerExecutor>(op);
}

std::unique_ptr<Executor> functional_executor(const Program& program) {
  return std::make_unique<FunctionalExecutor>(program);
}

std::unique_ptr<Executor> interpreter_executor(const std::shared_ptr<jit::Graph>& graph) {
  return std::make_unique<InterpreterExecutor>(graph);
}

std::unique_ptr<Executor> reference_executor(const Program& program) {
  if (!program.spec.raises.empty()) return std::make_unique<RaisingReference>(program);
  return program.op ? eager_executor(*program.op) : interpreter_executor(program.graph);
}

}  // namespace srgen
