// Which known faults hold on this runtime, device and torch.
#include "engine/engine.h"
#include "engine/execute/runtime.h"

namespace srgen {
namespace {

#ifdef __x86_64__
constexpr bool kTrapsIntegerDivision = true;
#else
constexpr bool kTrapsIntegerDivision = false;
#endif

// Whether the device has no kernel of its own for the op, but a fallback or one for all devices.
bool may_run_the_cpus_code(const Spec& spec, const Settings& settings) {
  if (!settings.has_context() || !spec.is_op()) return false;
  c10::Dispatcher& dispatcher = c10::Dispatcher::singleton();
  const c10::DispatchKey key = at::TensorOptions(c10::Device(settings.device)).computeDispatchKey();
  const auto op = dispatcher.findSchema(jit::parseName(qualified(spec.name)));
  return op && !op->hasKernelForDispatchKey(key) &&
         (dispatcher.hasBackendFallbackForDispatchKey(key) ||
          !op->hasKernelForDispatchKey(c10::DispatchKey::CPU));
}

}  // namespace

// Another device's test calls the CPU's kernels too: for its inputs and its reference, and in
// place of its own if it falls back.
std::vector<Divergence> divergences_here(const Spec& spec, const Settings& settings) {
  std::vector<Divergence> here;
  for (Divergence fault : spec.divergences) {
    if (!settings.use_known || tensor_layout_of_pattern(fault.cases.front()) != settings.layout)
      continue;
    if (fault.runtime != described_runtime().name) {  // eager's faults hold on any runtime
      std::erase_if(fault.kinds, [](Kind kind) { return owner_of(kind) != std::string("eager"); });
      fault.intermittent = true;
      if (fault.kinds.empty()) continue;
    } else if (!fault.applies_to_release(runtime_under_test().release_behind(spec))) {
      continue;
    }
    if (!fault.applies_to(settings.device_type(), kTorchVersion)) {
      if (!fault.applies_to("cpu", kTorchVersion)) continue;
      std::erase_if(fault.kinds, [&](Kind kind) {
        return owner_of(kind) != std::string("eager") ||
               !(ends_the_process(kind) || may_run_the_cpus_code(spec, settings));
      });
    }
    fault.intermittent |= !kTrapsIntegerDivision && fault.message == "signal 8";
    here.push_back(fault);
  }
  return here;
}

}  // namespace srgen
