#include "runner/worker_lease.h"

#include "spec/runtime_description.h"

namespace srgen {
namespace {

std::unique_ptr<Worker> idle_worker;

// On the CPU a failing op runs twice, and a fork is nothing beside a compile.
bool is_worth_keeping(const Spec& spec, const Settings& settings) {
  if (settings.device != "cpu") return spec.drawing.nodes == 0;
  return spec.is_op() && !described_runtime().compiles_in_batches;
}

}  // namespace

WorkerLease::WorkerLease(const Spec& spec, const Settings& settings, double timeout_seconds)
    : is_kept_(is_worth_keeping(spec, settings)) {
  if (is_kept_ && idle_worker) {
    worker_ = std::move(idle_worker);
    worker_->turn_to(spec);
  } else {
    worker_ = std::make_unique<Worker>(spec, settings, timeout_seconds);
  }
}

WorkerLease::~WorkerLease() {
  if (is_kept_) idle_worker = std::move(worker_);
}

}  // namespace srgen
