// One way to run a program.
#pragma once

#include "engine/device/backend.h"
#include "engine/program/program.h"
#include "engine/program/run.h"

namespace srgen {

struct Trial;

// A fault that an executor has seen for itself. Anything else that it throws is of the kind
// `error`.
struct CaughtFault : std::runtime_error {
  CaughtFault(Kind kind, const std::string& message) : std::runtime_error(message), kind(kind) {}

  Kind kind;
};

// A call has three steps, so that the timer can repeat the second alone.
class Executor {
 public:
  virtual ~Executor() = default;

  // The arguments that are bound from now on are a replica of this run's.
  virtual void turn_to(const Run&) {}
  // The program works on these very values.
  virtual void bind(const Values& arguments) = 0;
  virtual void invoke() = 0;
  virtual Values take_results() = 0;

  // Whether the result is a copy, and so need not have the aliases and the strides of eager's.
  virtual bool copies(size_t /*result*/) const { return false; }
  // Whether it shares no arithmetic with eager, and so rounds and draws random numbers otherwise.
  virtual bool is_independent() const { return false; }
  // Whether the caller must be done with the results before finish_run().
  virtual bool takes_results_back() const { return false; }
  // Throws if the executor finds that it has kept something of the run.
  virtual void finish_run() {}
  // One of its runtime's kinds of kernel.
  virtual std::string kernel() const { return ""; }
  // One like it for another graph's trial, or null.
  virtual std::unique_ptr<Executor> twin_for(const Trial&) const { return nullptr; }

  // One call, on a replica of the run's inputs and with its random numbers.
  Observation observe(const Run& run, const Backend& backend);
  // The same, but what the call throws is a Rejection.
  Observation observe_as_reference(const Run& run, const Backend& backend);

 private:
  // Whether the error is the program's answer to the run.
  virtual bool is_answer(const std::exception& error, const Run& run) const;

  Observation prepare(const Run& run, const Backend& backend);
  void call(const Run& run, const Backend& backend, Observation& seen);
};

// The dispatcher's op.
std::unique_ptr<Executor> eager_executor(const jit::Operator& op);
// The functional form of an out= op, given that op's arguments.
std::unique_ptr<Executor> functional_executor(const Program& program);
// With no optimisation.
std::unique_ptr<Executor> interpreter_executor(const std::shared_ptr<jit::Graph>& graph);
// Eager for one op, and the interpreter for a graph.
std::unique_ptr<Executor> reference_executor(const Program& program);

}  // namespace srgen
