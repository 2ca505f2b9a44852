#include "engine/checks/buffer_refusal.h"

#include "engine/cases/axis.h"
#include "engine/execute/python_host.h"
#include "spec/errors.h"

namespace srgen {
namespace {

// One set of kernels that may refuse a buffer.
struct Kernels {
  std::string name;
  Settings settings;
  bool are_pythons = false;

  std::optional<Rejection> refusal_of(const Program& program, const Case& test_case) const {
    try {
      dense_trial(program, test_case, settings,
                  {are_pythons ? python_meta_executor(program) : nullptr});
      return {};
    } catch (const Rejection& refusal) {
      return refusal;
    }
  }
};

}  // namespace

MaybeFinding lone_refusal_of_buffer(const Program& program, const Case& test_case,
                                    const Settings& settings) {
  const Spec& spec = program.spec;
  if (settings.device_type() == "cpu" || !spec.only_on.empty() || test_case.is_ragged() ||
      !spec.varies_a_buffer(test_case))
    return {};
  std::vector<Term> of_inputs;
  for (const Term& term : test_case.terms()) {
    if (!spec.is_buffer(term.argument())) {
      of_inputs.push_back(term);
    } else if (term.axis != "dtype" && term.axis != "buffer") {
      return {};  // which layouts and overlaps a kernel can serve is its own affair
    }
  }
  require_fit(test_case, program);
  Kernels cpu{"the CPU", settings};
  cpu.settings.device = "cpu";
  std::vector<Kernels> others = {{settings.device, settings}};
  if (python_meta_executor(program)) others.push_back({"meta in Python", settings, true});

  const auto by_cpu = cpu.refusal_of(program, test_case);
  for (const Kernels& other : others) {
    const auto by_other = other.refusal_of(program, test_case);
    if (by_cpu.has_value() == by_other.has_value()) continue;
    if (by_other && by_other->cause != Rejection::kRefused) continue;  // it gave no opinion
    const Kernels &refusing = by_cpu ? cpu : other, &accepting = by_cpu ? other : cpu;
    if (refusing.refusal_of(program, Case(of_inputs))) continue;  // not for the buffer's sake
    return Finding{Kind::out_refusal,
                   c10::str(accepting.name, " accepts a buffer that ", refusing.name,
                            " refuses: ", (by_cpu ? by_cpu : by_other)->what())};
  }
  return {};
}

}  // namespace srgen
