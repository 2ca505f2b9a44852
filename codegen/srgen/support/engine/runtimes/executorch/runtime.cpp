// ExecuTorch's kernels, as the engine sees them.
#include "engine/execute/runtime.h"

#include "engine/runtimes/executorch/executor.h"
#include "engine/runtimes/executorch/sdk/registry.h"

namespace srgen::et {
namespace {

constexpr char kShippedKind[] = "shipped";
constexpr char kLoadedKind[] = "loaded";

std::string registry_name(const Spec& spec) {
  return spec.name.find("::") == std::string::npos ? "aten::" + spec.name : spec.name;
}

std::optional<Origin> origin_of(const Spec& spec) {
  const auto found = registered_kernels().find(registry_name(spec));
  if (!spec.is_op() || found == registered_kernels().end()) return {};
  return found->second;
}

const struct ExecuTorch final : Runtime {
  ExecuTorch()
      : Runtime({"executorch",
                 release() ? c10::str("ExecuTorch ", *release() / 1000, ".", *release() % 1000)
                           : "ExecuTorch",
                 {{kShippedKind, "A kernel that ExecuTorch ships."},
                  {kLoadedKind, "A kernel of a --load library's."}}}) {}

  void start() const override { open_registry(); }

  std::string misfit_of(const Term& term, const Spec& spec) const override {
    if (spec.is_buffer(term.argument())) return "ExecuTorch plans its own buffers";
    const bool is_strided = term.axis == "order" || term.axis == "step" ||
                            (term.axis == "layout" && term.value != "channels_last");
    return is_strided || Case({term}).is_ragged()
               ? "ExecuTorch's tensors are contiguous or channels-last"
               : "";
  }

  std::vector<Mode> modes_for(const Trial& trial) const override {
    if (!trial.backend.device().is_cpu()) throw Untestable("ExecuTorch's kernels run on the CPU");
    const std::optional<Origin> origin = origin_of(trial.spec());
    if (!origin) throw Untestable("no kernel for it is registered with ExecuTorch");
    const char* kind = origin == Origin::kShipped ? kShippedKind : kLoadedKind;
    return {{"called directly",
             [&trial, kind] { return kernel_executor(trial, registry_name(trial.spec()), kind); }}};
  }

  std::vector<RuntimeKernel> kernels() const override {
    std::vector<RuntimeKernel> kernels;
    for (const auto& [name, origin] : registered_kernels())
      kernels.push_back({name, origin == Origin::kLoaded});
    return kernels;
  }

  std::optional<int> release_behind(const Spec& spec) const override {
    return origin_of(spec) == Origin::kShipped ? release() : std::nullopt;
  }
} kExecuTorch;

}  // namespace
}  // namespace srgen::et
