#include "engine/witnesses/layout.h"

#include "engine/inputs/layouts.h"
#include "engine/witnesses/weighing.h"

namespace srgen {
namespace {

bool is_as_fresh(const Tensor& tensor) {
  return !is_plain(tensor) || (tensor.is_contiguous() && tensor.storage_offset() == 0 &&
                               !tensor.is_conj() && !tensor.is_neg());
}

Values on_contiguous_copies(const Evidence& evidence, const Values& inputs) {
  const Values copies = with_inputs_changed(evidence.trial, inputs, [](const Tensor& tensor) {
    return is_as_fresh(tensor) ? tensor : at::empty(tensor.sizes(), tensor.dtype()).copy_(tensor);
  });
  return eager_on(evidence, copies, {"layout", "", "contiguous"});
}

// These take a kernel's scalar loop, where contiguous ones take its vector loop.
Values on_stepped_copies(const Evidence& evidence, const Values& inputs) {
  bool is_changed = false;
  const Values copies = with_inputs_changed(evidence.trial, inputs, [&](const Tensor& tensor) {
    if (!is_plain(tensor) || tensor.numel() < 2) return tensor;
    is_changed = true;
    return stepped(tensor, tensor.dim() - 1, at::MemoryFormat::Contiguous);
  });
  if (!is_changed) throw Abstention{"it has no input that can be laid out otherwise"};
  return eager_on(evidence, copies, {"layout", "", "stepped"});
}

bool has_fresh_inputs(const Evidence& evidence) {
  const auto& [program, inputs] = std::tie(evidence.trial.program, evidence.run.inputs);
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (program.spec.values.at(program.arguments()[i].name())->is_fixed()) continue;
    if (!std::ranges::all_of(tensors_in(inputs[i]), is_as_fresh)) return false;
  }
  return true;
}

const Witness kLayout("layout", 20, [](const Evidence& evidence) {
  require_a_call_of_its_own(evidence);
  if (has_fresh_inputs(evidence)) {
    return weigh(evidence, Kind::layout_values, "the result for contiguous inputs",
                 {"the one for stepped inputs", std::bind_front(on_stepped_copies, evidence)});
  }
  return weigh(evidence, Kind::layout_values, "the result for these inputs",
               {"the one for contiguous copies", std::bind_front(on_contiguous_copies, evidence)});
});

}  // namespace

MaybeFinding check_refusal_against_other_inputs(const Trial& trial, const RefusedRun& refused) {
  const Spec& spec = trial.spec();
  const Case& test_case = trial.test_case;
  // A written tensor may be refused for its overlaps, and another form has a test of its own.
  if (!trial.objection_to || refused.cause != Rejection::kRefused || test_case.is_invalid() ||
      !spec.functional.empty() || !trial.backend.device().is_cpu() || spec.sees_memory ||
      spec.rightly_differs.contains("layout") || writes_over_an_input(trial.program, refused.run)) {
    return {};
  }
  const Evidence evidence{trial, refused.run, refused.run.reference};
  if (has_fresh_inputs(evidence)) {
    const std::string& shape = test_case.get("shape");
    const bool only_grew = shape == "wide" || shape == "odd" || shape == "large";
    if (!only_grew || test_case.terms().size() > 1 || refused.run.parameters->run_index == 0)
      return {};
    return Finding{Kind::size_refusal,
                   c10::str("eager takes small inputs, but not larger ones: ", refused.what())};
  }
  try {
    on_contiguous_copies(evidence, refused.run.inputs);
  } catch (const Abstention&) {
    return {};
  }
  return Finding{Kind::layout_refusal,
                 c10::str("eager takes contiguous copies, but not these: ", refused.what())};
}

}  // namespace srgen
