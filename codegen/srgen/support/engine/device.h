// What differs between devices. Only c10's device-generic interfaces are used, so that the
// library builds with no CUDA toolkit.
#pragma once

#include "engine/torch.h"

namespace srgen {

// Makes the device current, with full float32 precision. Throws the reason if it cannot be used.
void select_device(c10::Device device);
// Waits for queued work, and throws what it raised.
void synchronize(c10::Device device);
// False after a device-side assert, which fails every later call in the process.
bool is_healthy(c10::Device device);

at::Generator seeded_generator(c10::Device device, uint64_t seed);
std::vector<at::Generator> default_generators(c10::Device device);
void seed_default_generators(c10::Device device, uint64_t seed);

}  // namespace srgen
