#include "engine/checks/device_blame.h"

#include "engine/checks/soundness.h"
#include "engine/device/refusal.h"
#include "engine/inputs/progress.h"

namespace srgen {
namespace {

bool repeats_in_every_run(const Trial& trial) {
  return std::ranges::all_of(trial.runs, [&](const Run& run) { return is_repeatable(trial, run); });
}

bool agree(const Trial& one, const std::optional<Trial>& other) {
  return other && std::ranges::equal(one.runs, other->runs, [&](const Run& left, const Run& right) {
           return !compare_results(one.spec(), products_of(one.program, left),
                                   products_of(one.program, right));
         });
}

// Only the CPU's memory can be pinned, and a result cannot always be on another device than its
// inputs.
bool chooses_a_place(const Case& test_case) {
  return std::ranges::any_of(test_case.terms(), [](const Term& term) {
    return term.axis == "arg" && (term.target == "pin_memory" || term.target == "device");
  });
}

// cuDNN's convolutions take no integers, and CUDA's norms no weights of another dtype. Neither
// says so in as many words.
bool refuses_the_dtypes(const Case& test_case, const std::string& message) {
  const auto says = [&](const char* words) { return message.find(words) != message.npos; };
  return std::ranges::any_of(test_case.terms(), [&](const Term& term) {
    const bool is_integral = term.value.find("int") != std::string::npos || term.value == "bool";
    return term.axis == "dtype" && ((is_integral && says("unable to find an engine")) ||
                                    (!term.target.empty() && says("expected scalar type")));
  });
}

struct Blame {
  const Spec& spec;
  const Case& test_case;
  const Backend& backend;
  const TrialOnCpu& trial_on_cpu;

  std::optional<Trial> on_cpu(Garbage garbage = Garbage::kForReference) const {
    enter(Phase::kReference);
    return trial_on_cpu(garbage);
  }

  // A device's fresh memory holds no chosen garbage, so only the CPU shows that an op reads it.
  Verdict confirmed(const Verdict& verdict) const {
    if (!verdict.fails_with(Kind::values) && !verdict.fails_with(Kind::cpu_values)) return verdict;
    const std::optional<Trial> trial = on_cpu();
    if (trial && !repeats_in_every_run(*trial))
      throw Rejection("eager disagrees with itself on the CPU too: " + verdict.message);
    if (trial && verdict.kind == Kind::cpu_values && !agree(*trial, on_cpu(Garbage::kForRuntime)))
      throw Rejection(
          "the CPU is no reference, as it reads the memory between its inputs' elements");
    return verdict;
  }

  Verdict of(const Rejection& why) const {
    if (why.cause == Rejection::kNoSuchCase) throw why;
    const bool is_fatal = why.cause == Rejection::kOutOfMemory || !backend.is_healthy();
    if (!is_fatal && why.cause == Rejection::kUnimplemented) skip(why.what());
    if (!is_fatal && !test_case.is_base() &&
        (states_a_limit(why.what()) || chooses_a_place(test_case) ||
         refuses_the_dtypes(test_case, why.what())))
      throw why;
    // A GPU refuses a bad index by an assert. Which buffers it must take is another check's matter.
    if (test_case.is_invalid() ? why.cause != Rejection::kOutOfMemory
                               : spec.varies_a_buffer(test_case) && !is_fatal) {
      throw why;
    }
    const std::optional<Trial> trial = on_cpu();
    if (!trial && !(is_fatal && !spec.only_on.empty())) throw why;
    if (is_fatal || why.cause == Rejection::kRefused)
      return failure(Kind::device_error, why, trial);
    if (!repeats_in_every_run(*trial)) throw why;
    if (!backend.has_generator() &&
        std::ranges::any_of(trial->runs, std::bind_front(draws_random_numbers, trial->program)))
      skip("it draws random numbers, and the device has no generator to seed");
    return failure(Kind::device_unsteady, why, trial);
  }

  [[noreturn]] void skip(const std::string& why) const {
    const std::string reason =
        c10::str("eager rejects it on ", backend.device(), " as not implemented: ", why);
    if (test_case.is_base()) throw Untestable(reason, why);
    throw Rejection(reason);
  }

  // A poisoned device cannot show its inputs, and the CPU's have the same values.
  Verdict failure(Kind kind, const Rejection& why, const std::optional<Trial>& trial) const {
    return {Verdict::kFailed, c10::str("on ", backend.device(), ": ", why.what()), kind,
            trial ? describe_arguments(trial->program.schema, trial->runs.front().inputs) : ""};
  }
};

}  // namespace

Verdict with_the_device_to_answer(const Spec& spec, const Case& test_case, const Backend& backend,
                                  const TrialOnCpu& on_cpu, const std::function<Verdict()>& check) {
  const Blame blame{spec, test_case, backend, on_cpu};
  try {
    return blame.confirmed(check());
  } catch (const Rejection& why) {
    return blame.of(why);
  } catch (const c10::Error& error) {  // in srgen's own work there
    const Rejection why = refusal_from(error);
    if (why.cause == Rejection::kRefused && backend.is_healthy()) throw;
    return blame.of(why);
  }
}

}  // namespace srgen
