#include "engine/device.h"

namespace srgen {
namespace {

c10::impl::VirtualGuardImpl backend_of(c10::Device device) {
  return c10::impl::VirtualGuardImpl(device.type());
}

}  // namespace

void select_device(c10::Device device) {
  if (!device.is_cuda()) return;
  TORCH_CHECK(c10::impl::hasDeviceGuardImpl(device.type()), "this torch was built without CUDA");
  const int count = backend_of(device).deviceCount();
  TORCH_CHECK(count > 0, "torch finds no CUDA device, or no NVIDIA driver that suits it");
  TORCH_CHECK(device.index() < count, "there are only ", count, " CUDA devices");
  at::Context& context = at::globalContext();
  context.lazyInitDevice(device.type());
  backend_of(device).setDevice({device.type(), std::max<c10::DeviceIndex>(device.index(), 0)});
  context.setAllowTF32CuBLAS(false);
  context.setAllowTF32CuDNN(false);
  context.setDeterministicCuDNN(true);
}

void synchronize(c10::Device device) {
  if (!device.is_cuda()) return;
  const auto backend = backend_of(device);
  backend.synchronizeDevice(backend.getDevice().index());
}

bool is_healthy(c10::Device device) {
  try {
    synchronize(device);
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

at::Generator seeded_generator(c10::Device device, uint64_t seed) {
  at::Generator generator =
      at::globalContext().defaultGenerator(device.is_cuda() ? device : at::kCPU).clone();
  generator.set_current_seed(seed);
  return generator;
}

std::vector<at::Generator> default_generators(c10::Device device) {
  std::vector<at::Generator> generators = {at::globalContext().defaultGenerator(at::kCPU)};
  if (device.is_cuda()) generators.push_back(at::globalContext().defaultGenerator(device));
  return generators;
}

void seed_default_generators(c10::Device device, uint64_t seed) {
  for (at::Generator& generator : default_generators(device)) generator.set_current_seed(seed);
}

}  // namespace srgen
