#include "engine/execute/trial.h"

#include "engine/cases/invalid.h"
#include "engine/cases/seed.h"
#include "engine/cases/shape.h"
#include "engine/inputs/rejection.h"

namespace srgen {
namespace {

std::vector<at::ScalarType> dtypes_of(const Run& run) {
  std::vector<at::ScalarType> dtypes;
  for (const IValue& result : run.reference.results) {
    if (result.isTensor())
      dtypes.push_back(result.toTensor().defined() ? result.toTensor().scalar_type()
                                                   : at::ScalarType::Undefined);
  }
  return dtypes;
}

struct Avoided {};

class RunMaker {
 public:
  RunMaker(const Program& program, const Case& test_case, const Settings& settings,
           TrialOptions options = {})
      : program_(program),
        case_(test_case),
        random_(random_of(test_case, settings)),
        backend_(backend_for(settings.device)),
        reference_(options.reference ? std::move(options.reference) : reference_executor(program)),
        avoids_(std::move(options.avoids)) {}

  Values inputs(const Sizes& sizes, size_t run_index) {
    Random random = random_.branch("inputs " + std::to_string(run_index));
    backend_.reseed(random.next());
    parameters_ = {sizes, random, run_index};
    now_ = case_.in_run(run_index + 1);
    evaluator_.emplace(program_, now_, every_axis(), *parameters_, backend_);
    return built_from_rows([&] { return evaluator_->arguments(); });
  }

  Run run(const Sizes& sizes, size_t run_index) {
    Run run;
    run.inputs = inputs(sizes, run_index);
    keep_clear_of(run);
    run.usage = usage();
    run.parameters = parameters_;
    run.seed = random_.branch("op " + std::to_string(run_index)).next();
    try {
      if (program_.functional) {
        run_out_form(run);
      } else {
        run.reference = reference_->observe_as_reference(run, backend_);
      }
    } catch (const Rejection& refusal) {
      throw RefusedRun(refusal, run);
    }
    return run;
  }

  int64_t largest_at(const Sizes& sizes) try {
    return largest_tensor(run(sizes, 0));
  } catch (const Avoided&) {
    return 0;
  }

  Labels buffer_terms(const Sizes& sizes) {
    Run run{inputs(sizes, 0)};
    const Values results =
        functional_executor(program_)->observe_as_reference(run, backend_).results;
    evaluator_->add_buffers(run.inputs, results, /*keep_sizes=*/true);
    return offered_buffer_terms(program_, run.inputs, usage());
  }

  // An out= form keeps the buffers of the good run.
  Run broken_run(const Sizes& sizes, size_t run_index) {
    Run broken{program_.functional ? run(sizes, run_index).inputs : inputs(sizes, run_index)};
    broken.is_broken = true;
    break_arguments(case_, program_, broken.inputs);
    keep_clear_of(broken);
    broken.reference = reference_->observe_as_reference(broken, backend_);
    return broken;
  }

  // A refusal that comes of reading unset memory is none.
  Run refused_run(const Sizes& sizes, size_t run_index) {
    const Run broken = broken_run(sizes, run_index);
    reject_unless(broken.reference.raised, "eager accepts these inputs");
    backend_.set_garbage(Garbage::kForRuntime);
    const bool is_refused_again = reference_->observe_as_reference(broken, backend_).raised;
    backend_.set_garbage(Garbage::kForReference);
    reject_unless(is_refused_again, "whether eager refuses these inputs depends on unset memory");
    return broken;
  }

  const Usage& usage() const { return evaluator_->usage(); }

 private:
  void keep_clear_of(const Run& run) const {
    if (avoids_ && avoids_(run.inputs, run.functional_results.value_or(Values()))) throw Avoided();
  }

  void run_out_form(Run& run) {
    run.functional_results =
        functional_executor(program_)->observe_as_reference(run, backend_).results;
    const auto call_with_buffers = [&](bool keep_sizes) {
      evaluator_->add_buffers(run.inputs, *run.functional_results, keep_sizes);
      keep_clear_of(run);
      run.reference = reference_->observe_as_reference(run, backend_);
    };
    try {
      call_with_buffers(false);
    } catch (const Rejection& refusal) {
      // If this throws too, it is the inputs that the out= form rejects, not the empty buffer.
      call_with_buffers(true);
      run.resize_error = refusal.what();
    }
  }

  const Program& program_;
  const Case& case_;
  const Random random_;
  const Backend& backend_;
  const std::unique_ptr<Executor> reference_;
  const decltype(TrialOptions::avoids) avoids_;
  std::optional<RunParameters> parameters_;
  Case now_{kBaseCase};  // as the latest run sees it
  std::optional<Evaluator> evaluator_;
};

// Those that suit every run of the case: two tensors may have one shape by chance.
Labels buffer_terms_in(const Program& program, const Case& test_case, const Settings& settings) {
  RunMaker maker(program, test_case, settings);
  const std::vector<Sizes> sizes = sizes_of_runs(test_case, nullptr);
  try {
    Labels terms = maker.buffer_terms(sizes[0]);
    const Labels when_larger = maker.buffer_terms(sizes[1]);
    std::erase_if(terms,
                  [&](const std::string& term) { return !std::ranges::count(when_larger, term); });
    return terms;
  } catch (const Rejection&) {
    return {};
  }
}

Labels buffer_variations(const Program& program, const Settings& settings) {
  Labels ids = buffer_terms_in(program, Case(kBaseCase), settings);
  // A factory's out= form has its buffer in place of a `dtype` argument.
  if (program.functional->schema().argumentIndexWithName("dtype") && !program.index_of("dtype"))
    std::erase_if(ids, [](const std::string& id) { return id.starts_with("dtype."); });
  // Only then can a matrix product, say, be written over its operand.
  const std::string square = "shape=square";
  for (const std::string& term : buffer_terms_in(program, Case(square), settings)) {
    if (term.starts_with("same.") && !std::ranges::count(ids, term))
      ids.push_back(term + "," + square);
  }
  return ids;
}

}  // namespace

Values built_from_rows(const std::function<Values()>& build) {
  const std::string lead = "the inputs cannot be built: ";
  try {
    return build();
  } catch (const Rejection& why) {
    throw Rejection(lead + why.what(), why.cause);
  } catch (const std::exception& error) {
    throw BadRow(lead + message_of(error));
  }
}

const Term* term_without_effect(const Trial& trial) {
  const Term* idle = nullptr;
  for (const Term& term : trial.test_case.terms()) {
    bool is_felt = false;
    for (size_t i = 0; i < trial.runs.size() && !is_felt; ++i) {
      const Run& run = trial.runs[i];
      if (term.run != 0 && term.run != i + 1) continue;
      is_felt = !run.usage || has_effect(term, Offer(trial.program, run.inputs, *run.usage));
    }
    if (!is_felt && !idle) idle = &term;
  }
  return idle;
}

Trial dense_trial(const Program& program, const Case& test_case, const Settings& settings,
                  TrialOptions options) {
  Trial trial{program, test_case, backend_for(settings.device)};
  RunMaker maker(program, test_case, settings, std::move(options));
  const auto largest_at = [&](const Sizes& sizes) { return maker.largest_at(sizes); };
  std::vector<Sizes> of_runs = sizes_of_runs(test_case, largest_at);
  if (!test_case.listed_runs() && of_runs.size() < program.spec.runs_needed()) {
    of_runs.resize(program.spec.runs_needed(), Sizes(of_runs.back()));
  }
  for (size_t i = 0; i < of_runs.size(); ++i) {
    try {
      trial.runs.push_back(is_broken_run(test_case, i) ? maker.refused_run(of_runs[i], i)
                                                       : maker.run(of_runs[i], i));
    } catch (const Avoided&) {
      continue;
    }
    reject_unless(test_case.listed_runs() == 0 || !program.spec.raises.empty() ||
                      dtypes_of(trial.runs.back()) == dtypes_of(trial.runs[0]),
                  "the runtime assumes that a result's dtype is the same in every run");
  }
  reject_unless(!trial.runs.empty(), "left out under a checker, as each run meets a known fault");
  reject_unless(
      program.spec.raises.empty() || !test_case.is_base() ||
          std::ranges::any_of(trial.runs, [](const Run& run) { return run.reference.raised; }),
      "no run raises ", program.spec.raises);
  return trial;
}

std::vector<std::string> dense_variations(const Program& program, const Settings& settings) {
  const Case base(kBaseCase);
  RunMaker maker(program, base, settings);
  const Values inputs = maker.inputs(kSmall, 0);
  Labels ids = offered_terms(program, inputs, maker.usage());
  if (program.functional)
    std::ranges::copy(buffer_variations(program, settings), std::back_inserter(ids));
  return ids;
}

std::vector<std::string> invalid_cases(const Program& program, const Settings& settings) {
  const Case base(kBaseCase);
  RunMaker maker(program, base, settings);
  return invalid_cases_for({program, maker.inputs(kSmall, 0), maker.usage()});
}

Run first_broken_run(const Program& program, const Case& test_case, const Settings& settings) {
  RunMaker maker(program, test_case, settings);
  const auto largest_at = [&](const Sizes& sizes) { return maker.largest_at(sizes); };
  return maker.broken_run(sizes_of_runs(test_case, largest_at).front(), 0);
}

std::string describe_arguments(const c10::FunctionSchema& schema, const Values& arguments) {
  std::string text;
  for (size_t i = 0; i < std::min(arguments.size(), schema.arguments().size()); ++i) {
    text += schema.arguments()[i].name() + ": " + describe(arguments[i]) + "\n";
  }
  return text;
}

int64_t largest_tensor(const Run& run) {
  int64_t largest = 0;
  for (const Values* values : {&run.inputs, &run.reference.results}) {
    for (const Tensor& tensor : tensors_in(*values)) largest = std::max(largest, tensor.numel());
  }
  return largest;
}

Values written_arguments(const Program& program, const Observation& observation) {
  Values written;
  for (size_t i = 0; i < observation.arguments.size(); ++i) {
    if (is_written(program.arguments()[i])) written.push_back(observation.arguments[i]);
  }
  return written;
}

bool writes_over_an_input(const InputSpec& input_spec, const Run& run) {
  for (size_t i = 0; i < run.inputs.size(); ++i) {
    if (!is_written(input_spec.arguments()[i])) continue;
    Values others = run.inputs;
    others.erase(others.begin() + static_cast<long>(i));
    for (const Tensor& written : tensors_in(run.inputs[i])) {
      if (shares_memory(written, tensors_in(others)) || is_expanded(written)) return true;
    }
  }
  return false;
}

Values products_of(const Program& program, const Run& run) {
  if (run.functional_results) return *run.functional_results;
  const Observation& seen = run.reference;
  return seen.results.empty() ? written_arguments(program, seen) : seen.results;
}

}  // namespace srgen
