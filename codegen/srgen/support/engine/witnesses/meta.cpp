// Does the meta kernel foretell the shape, dtype and strides of eager's results?
#include "engine/execute/python_host.h"
#include "engine/witnesses/witness.h"

namespace srgen {
namespace {

Values on_meta(const Program& program, Values arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const c10::Argument& argument = program.arguments()[i];
    if (program.spec.on_cpu.contains(argument.name())) continue;
    const bool is_a_device =
        argument.type()->isSubtypeOf(*c10::OptionalType::create(c10::DeviceObjType::get()));
    if (is_a_device) arguments[i] = c10::Device(at::kMeta);
    if (arguments[i].isGenerator()) arguments[i] = IValue();
    arguments[i] = map_tensors(arguments[i], [](const Tensor& tensor) {
      if (!is_plain(tensor)) throw Abstention{"only dense tensors have meta kernels"};
      return backend_for(at::kMeta).moved_here(tensor);
    });
  }
  return arguments;
}

Values foretold_by(Executor& kernel, const Evidence& evidence, const Values& arguments) {
  // Finding that a kernel is missing costs more than most calls, so it is done once.
  static std::map<std::string, std::string> missing;
  const Program& program = evidence.trial.program;
  if (missing.contains(program.spec.name)) throw Abstention{missing.at(program.spec.name)};
  Run run{arguments};
  try {
    run.reference = kernel.observe_as_reference(run, backend_for(at::kMeta));
  } catch (const Rejection& refusal) {
    if (refusal.cause != Rejection::kUnimplemented || !evidence.trial.test_case.is_base())
      throw Abstention{c10::str("the meta kernel refuses the inputs: ", refusal.what())};
    throw Abstention{missing[program.spec.name] = "it has no meta kernel in C++"};
  }
  return products_of(program, run);
}

MaybeFinding compare_forecast(const Spec& spec, const Values& foretold, const Values& real,
                              bool minds_strides) {
  for (size_t i = 0; i < std::min(real.size(), foretold.size()); ++i) {
    if (comparison_of(spec.compare, i) == Comparison::kNothing ||
        comparison_of(spec.across_devices, i) == Comparison::kNothing) {
      continue;
    }
    if (foretold[i].isNone()) continue;  // Python has no undefined tensor
    const std::string place = real.size() == 1 ? "result" : c10::str("result ", i);
    if (auto finding = compare(foretold[i], real[i], {Comparison::kMetadata, usual_tolerance}))
      return located(place, Finding{Kind::meta_mismatch, finding->message});
    const std::vector<Tensor> ours = tensors_in(foretold[i]), theirs = tensors_in(real[i]);
    for (size_t item = 0; minds_strides && item < ours.size(); ++item) {
      if (!is_plain(ours[item]) || !is_plain(theirs[item])) continue;
      if (const MaybeFinding finding = compare_strides(ours[item], theirs[item]))
        return located(place, Finding{Kind::meta_strides, finding->message});
    }
  }
  return {};
}

// `import torch` replaces many meta kernels, and only a run on meta is hosted by Python.
Testimony of_pythons_kernel(const Evidence& evidence) {
  const Trial& trial = evidence.trial;
  const auto kernel = python_meta_executor(trial.program);
  if (!kernel || !evidence.on_cpu) throw Abstention{"the run is on meta itself"};
  if (!std::ranges::all_of(tensors_in(evidence.run.inputs), is_plain))
    throw Abstention{"only dense tensors have meta kernels"};
  const auto& terms = trial.test_case.terms();
  if (!std::ranges::all_of(terms, [](const Term& term) { return term.axis == "layout"; }))
    throw Abstention{"Python's kernels are asked only about layouts"};
  const Values foretold = foretold_by(*kernel, evidence, evidence.run.inputs);
  const Values real = products_of(trial.program, *evidence.on_cpu);
  return {located("Python's meta kernel against the CPU",
                  compare_forecast(trial.spec(), foretold, real, /*minds_strides=*/true))};
}

const Witness kMeta("meta", 50, [](const Evidence& evidence) -> Testimony {
  const Trial& trial = evidence.trial;
  if (trial.program.functional) throw Abstention{"a run on meta asks this of an out= form"};
  if (!trial.backend.holds_data()) return of_pythons_kernel(evidence);
  const Values& inputs = evidence.run.inputs;
  const std::string objection = trial.objection_to(evidence.run, inputs, {"device", "", "meta"});
  if (!objection.empty()) throw Abstention{objection};
  const Values foretold =
      foretold_by(*reference_executor(trial.program), evidence, on_meta(trial.program, inputs));
  // A meta kernel cannot know which device it stands for, and follows the CPU.
  const bool minds_strides = trial.backend.device().is_cpu();
  return {located("the meta kernel against the real one",
                  compare_forecast(trial.spec(), foretold, products_of(trial.program, evidence.run),
                                   minds_strides))};
});

}  // namespace
}  // namespace srgen
