#include "engine/reference.h"

#include "engine/guarded_allocator.h"
#include "engine/layouts.h"
#include "engine/python_host.h"
#include "engine/ragged_reference.h"
#include "engine/values.h"

namespace srgen {
namespace {

// What a static kernel hands to an out= form: memory of an earlier run, holding garbage.
Tensor used_buffer(const Tensor& result, bool resized_to_zero) {
  if (result.is_mkldnn()) return result.to_dense().zero_().to_mkldnn();
  if (!is_plain(result))
    return result.is_quantized() ? at::empty_like(result) : result.clone().zero_();
  const Tensor buffer = at::empty(result.sizes(), result.options());
  storage_bytes(buffer).fill_(static_cast<int>(Garbage::kForRuntime));
  return resized_to_zero ? buffer.resize_({0}) : buffer;
}

uint64_t seed_of(const Case& test_case, const Settings& settings) {
  const std::string& own = test_case.get("seed");
  return own.empty() ? settings.seed : split_numbers(own, ':').front();
}

std::vector<at::ScalarType> dtypes_of(const Run& run) {
  std::vector<at::ScalarType> dtypes;
  for (const IValue& result : run.eager.results) {
    if (result.isTensor())
      dtypes.push_back(result.toTensor().defined() ? result.toTensor().scalar_type()
                                                   : at::ScalarType::Undefined);
  }
  return dtypes;
}

}  // namespace

Finding compare_results(const OpSpec& spec, const Values& actual, const Values& expected) {
  for (size_t i = 0; i < actual.size(); ++i) {
    if (Finding finding = compare(actual[i], expected.at(i), {spec.comparisons.of(i)})) {
      return located(expected.size() == 1 ? "result" : "result " + std::to_string(i), finding);
    }
  }
  return {};
}

int64_t Run::largest_tensor() const {
  int64_t largest = 0;
  for (const Values* values : {&inputs, &eager.results}) {
    for (const Tensor& tensor : tensors_in(*values)) largest = std::max(largest, tensor.numel());
  }
  return largest;
}

Reference::Reference(const Subject& subject, const Case& test_case, const Settings& settings)
    : subject_(subject),
      case_(test_case),
      random_(seed_of(test_case, settings)),
      device_(settings.device) {}

Values Reference::inputs(const Sizes& sizes, size_t run_index, Usage* usage) const {
  Random random = random_.branch("inputs " + std::to_string(run_index));
  reseed(random.next());
  const Case now = case_.in_run(run_index + 1);
  Evaluator evaluator(subject_, now, sizes, random, device_);
  Values values;
  for (const c10::Argument& argument : subject_.arguments()) {
    const std::string& name = argument.name();
    const bool keeps_layout = argument.is_out() || evaluator.expression_of(name).calls("fixed");
    const std::string layout = keeps_layout ? "" : now.for_argument("layout", name);
    const bool stays_on_cpu = subject_.spec().on_cpu.count(name);
    values.push_back(map_tensors(evaluator.value_of(name), [&](const Tensor& tensor) {
      const Tensor moved = moved_to(tensor, stays_on_cpu ? at::kCPU : device_);
      return with_strides(with_layout(moved, layout), now.get("order", name),
                          now.get("step", name));
    }));
  }
  for (const Term& term : now.terms()) {
    if (term.axis != "same" || term.run != 0) continue;
    const auto index = [&](const std::string& name) {
      return subject_.schema().argumentIndexWithName(name).value();
    };
    values[index(term.target)] = values[index(term.value)];
  }
  if (usage) *usage = evaluator.usage();
  return values;
}

std::vector<Run> Reference::runs() const {
  // The functional API, which runs jagged cases, keeps no runtime from one call to the next.
  if (case_.tensor_layout() == kJagged) return {ragged_run(0)};
  if (case_.is_ragged()) return {ragged_run(0), ragged_run(1), ragged_run(2)};
  const auto largest_tensor = [&](const Sizes& sizes) { return run(sizes, 0).largest_tensor(); };
  std::vector<Run> all;
  for (const Sizes& sizes : sizes_of_runs(case_, largest_tensor)) {
    all.push_back(run(sizes, all.size()));
    TORCH_CHECK(case_.listed_runs() == 0 || dtypes_of(all.back()) == dtypes_of(all.front()),
                "the runtime assumes that a result's dtype is the same in every run");
  }
  return all;
}

Run Reference::ragged_run(size_t run_index) const {
  const Random random = random_.branch("batch " + std::to_string(run_index));
  const RaggedBatch batch = ragged_batch(subject_, case_, run_index == 1, random, device_);
  Run run;
  run.inputs = batch.arguments;
  run.seed = random.branch("op").next();
  reseed(run.seed);
  if (case_.tensor_layout() == kJagged) {
    run.eager.arguments = replicate(run.inputs);
    run.eager.results = call_eager_from_python(subject_.schema(), run.eager.arguments);
  } else {
    run.eager = subject_.call_eager(run.inputs);
  }
  run.by_component = dense_results(subject_, batch);
  synchronize();
  return run;
}

Run Reference::run(const Sizes& sizes, size_t run_index) const {
  Run run;
  try {
    run.inputs = inputs(sizes, run_index);
  } catch (const std::exception& error) {
    throw std::invalid_argument("the inputs cannot be built: " + message_of(error));
  }
  run.seed = random_.branch("op " + std::to_string(run_index)).next();
  reseed(run.seed);
  if (subject_.has_functional_form()) {
    run_out_form(run);
  } else {
    run.eager = subject_.call_eager(run.inputs);
  }
  synchronize();
  return run;
}

void Reference::run_out_form(Run& run) const {
  run.functional_results = subject_.call_functional_form(run.inputs);
  const auto call_with_buffers = [&](bool resized_to_zero) {
    set_buffers(run, resized_to_zero);
    reseed(run.seed);
    run.eager = subject_.call_eager(run.inputs);
  };
  try {
    call_with_buffers(true);
  } catch (const std::exception& error) {
    // If this throws too, it is the inputs that the out= form rejects, not the empty buffer.
    call_with_buffers(false);
    run.resize_error = message_of(error);
  }
}

void Reference::set_buffers(Run& run, bool resized_to_zero) const {
  size_t result = 0;
  for (size_t i = 0; i < run.inputs.size(); ++i) {
    const c10::Argument& argument = subject_.arguments()[i];
    if (!argument.is_out()) continue;
    const IValue& like = run.functional_results->at(result++);
    if (!subject_.spec().values.at(argument.name())->calls("out_buffer")) continue;
    if (like.isTensor() && !like.toTensor().defined()) continue;
    run.inputs[i] = map_tensors(
        like, [&](const Tensor& tensor) { return used_buffer(tensor, resized_to_zero); });
  }
}

Values Reference::written_arguments(const Observation& observation) const {
  Values written;
  for (size_t i = 0; i < observation.arguments.size(); ++i) {
    if (is_written(subject_.arguments()[i])) written.push_back(observation.arguments[i]);
  }
  return written;
}

bool Reference::is_repeatable(const Run& run) const {
  const OpSpec& spec = subject_.spec();
  set_garbage(Garbage::kForRuntime);
  try {
    if (run.functional_results) {
      reseed(run.seed);
      const Values again = subject_.call_functional_form(run.inputs);
      if (compare_results(spec, again, *run.functional_results)) return false;
      if (check_out_form(run)) return true;  // whatever the out= form leaves unset is its fault
    }
    reseed(run.seed);
    const Observation again = subject_.call_eager(run.inputs);
    return !compare_results(spec, again.results, run.eager.results) &&
           !compare_results(spec, written_arguments(again), written_arguments(run.eager));
  } catch (const std::exception&) {
    return false;
  }
}

Finding Reference::check_out_form(const Run& run) const {
  if (!run.functional_results) return {};
  if (!run.resize_error.empty()) {
    return Difference{"out_resize", "refuses a buffer resized to zero: " + run.resize_error};
  }
  Values buffers;
  for (size_t i = 0; i < run.inputs.size(); ++i) {
    if (!subject_.arguments()[i].is_out()) continue;
    const IValue& expected = run.functional_results->at(buffers.size());
    const bool is_omitted = expected.isTensor() && !expected.toTensor().defined();
    buffers.push_back(is_omitted ? expected : run.eager.arguments[i]);
  }
  Finding finding = compare_results(subject_.spec(), buffers, *run.functional_results);
  if (finding) finding->kind = "out_" + finding->kind;
  return located("against " + subject_.spec().functional, finding);
}

Finding Reference::check_components(const Run& run) const {
  if (!run.by_component) return {};
  const Values results = unbound_like(run.eager.results, *run.by_component);
  Finding finding = compare_results(subject_.spec(), results, *run.by_component);
  if (finding) finding->kind = "component_" + finding->kind;
  return located("eager and the runtime both differ from the dense op", finding);
}

// What the op produced, whichever way it hands that over.
Values Reference::outcomes(const Run& run) const {
  if (run.functional_results) return *run.functional_results;
  return run.eager.results.empty() ? written_arguments(run.eager) : run.eager.results;
}

Finding Reference::check_against_cpu(const Run& run, const Run& on_cpu) const {
  const OpSpec& spec = subject_.spec();
  const Values actual = outcomes(run);
  const Values expected = outcomes(on_cpu);
  for (size_t i = 0; i < expected.size(); ++i) {
    const Comparison weaker = std::max(spec.comparisons.of(i), spec.across_devices.of(i));
    if (const Finding finding =
            compare(actual[i], expected[i], {weaker, /*across_devices=*/true})) {
      return Difference{"cpu_" + finding->kind,
                        c10::str("against the CPU: result ", i, ": ", finding->message)};
    }
  }
  return {};
}

bool Reference::is_degenerate(const std::vector<Run>& runs) const {
  const OpSpec& spec = subject_.spec();
  if (spec.constant_output || device_.is_meta()) return false;
  std::map<size_t, Values> by_result;
  for (const Run& run : runs) {
    const Values results = outcomes(run);
    for (size_t i = 0; i < results.size(); ++i) {
      if (spec.comparisons.of(i) == Comparison::kValues) by_result[i].push_back(results[i]);
    }
  }
  return !by_result.empty() && std::all_of(by_result.begin(), by_result.end(),
                                           [](const auto& one) { return is_constant(one.second); });
}

}  // namespace srgen
