#include "engine/known/cures.h"

#include "engine/inputs/buffers.h"
#include "engine/inputs/progress.h"
#include "engine/inputs/rejection.h"
#include "engine/known/call.h"
#include "engine/values/rounding.h"

namespace srgen {
namespace cures {
namespace {

using Change = std::function<void(const Call&, Values& arguments)>;

void change_each_run(Trial& trial, const Change& change) {
  const Program& program = trial.program;
  enter(Phase::kReference);
  trial.backend.set_garbage(Garbage::kForReference);
  for (Run& run : trial.runs) {
    if (run.reference.raised) continue;
    const Values given = run.inputs, results = products_of(program, run);
    change({program, given, results}, run.inputs);
    run.resize_error.clear();
    run.in_float64.reset();
    if (program.functional) {
      run.functional_results =
          functional_executor(program)->observe_as_reference(run, trial.backend).results;
    }
    run.reference = reference_executor(program)->observe_as_reference(run, trial.backend);
  }
}

void change_tensors(Values& arguments, const std::vector<size_t>& positions,
                    const std::function<Tensor(const Tensor&)>& change) {
  for (const size_t position : positions) {
    arguments[position] = map_tensors(arguments[position], [&](const Tensor& tensor) {
      return is_plain(tensor) ? change(tensor) : tensor;
    });
  }
}

void resolve_bits(Trial& trial, const Node& word) {
  change_each_run(trial, [&](const Call& call, Values& arguments) {
    const auto resolved = [](const Tensor& tensor) { return tensor.resolve_conj().resolve_neg(); };
    change_tensors(arguments, call.inputs_of(word), resolved);
    change_tensors(arguments, call.buffers_of(word), resolved);
  });
}

void promote(Trial& trial, const Node& word) {
  change_each_run(trial, [&](const Call& call, Values& arguments) {
    const at::ScalarType dtype = tensors_in(call.results).at(0).scalar_type();
    change_tensors(arguments, call.inputs_of(word),
                   [&](const Tensor& tensor) { return tensor.to(dtype); });
  });
}

void contiguous(Trial& trial, const Node& word) {
  change_each_run(trial, [&](const Call& call, Values& arguments) {
    change_tensors(arguments, call.inputs_of(word),
                   [](const Tensor& tensor) { return tensor.clone(at::MemoryFormat::Contiguous); });
  });
}

// NaN, infinities and huge values become ordinary ones, and tiny ones 0.
void tame(Trial& trial, const Node& word) {
  change_each_run(trial, [&](const Call& call, Values& arguments) {
    change_tensors(arguments, call.inputs_of(word), [](const Tensor& tensor) {
      if (!tensor.is_floating_point()) return tensor;
      return tensor.nan_to_num(0.75).clamp_(-3, 3).hardshrink(0x1p-14);
    });
  });
}

// Every dtype holds a 3, and few ops treat it specially.
void tame_numbers(Trial& trial, const Node& word) {
  change_each_run(trial, [&](const Call& call, Values& arguments) {
    for (const size_t position : call.numbers_of(word)) {
      arguments[position] = map_leaves(arguments[position], [&](const IValue& number) {
        return call.is_out_of_range(number) ? IValue(3) : number;
      });
    }
  });
}

void widen(Trial& trial, const Node& word) {
  change_each_run(trial, [&](const Call& call, Values& arguments) {
    for (const size_t position : call.inputs_of(word)) {
      arguments[position] = map_tensors(arguments[position], [](const Tensor& tensor) {
        const bool is_sparse = tensor.is_sparse() && tensor.is_floating_point();
        return is_sparse ? tensor.to(at::kDouble) : in_float64(tensor);
      });
    }
    change_tensors(arguments, call.buffers_of(word), in_float64);
  });
}

// Of the result's shape and dtype, and full of garbage.
void fresh_buffers(Trial& trial, const Node& word) {
  change_each_run(trial, [&](const Call& call, Values& arguments) {
    for (const size_t buffer : call.buffers_of(word)) {
      if (tensors_in(call.result_for(buffer)).empty()) continue;
      arguments[buffer] = map_tensors(call.result_for(buffer), [](const Tensor& result) {
        const Tensor fresh =
            used_buffer(result, {0, result.scalar_type(), result.sizes().vec(), true});
        return backend_for(result.device()).moved_here(fresh);
      });
    }
  });
}

void fresh_runtime(Trial& trial, const Node&) { trial.shares_a_runtime = false; }

// The operands of a dict are each argument's name, and then its new value.
void replace_arguments(Trial& trial, const Node& dict) {
  change_each_run(trial, [&](const Call& call, Values& arguments) {
    for (size_t i = 0; i < dict.operands.size(); i += 2) {
      const auto& name = std::get<std::string>(dict.operands[i]->literal);
      const std::optional<int> position = call.input_spec.index_of(name);
      if (!position) continue;
      const std::optional<IValue> value = call.evaluate(*dict.operands[i + 1]);
      const auto typed = value ? coerce(*value, call.input_spec.arguments()[*position]) : value;
      reject_unless(typed.has_value(), "the cure has no value for ", name);
      arguments[*position] = map_tensors(*typed, [&](const Tensor& tensor) {
        return tensor.is_cpu() ? trial.backend.moved_here(tensor) : tensor;
      });
    }
  });
}

const std::map<std::string, void (*)(Trial&, const Node&)> kByName = {
    {"dict", replace_arguments},
#define SRGEN_CURE(name) {#name, name},
#include "srgen/vocabulary.def"
};

}  // namespace
}  // namespace cures

Trial cured(const Trial& trial, const Node& cure) {
  Trial changed = trial;
  changed.leniency = {};
  changed.witnesses = {};
  cures::kByName.at(cure.name)(changed, cure);
  return changed;
}

}  // namespace srgen
