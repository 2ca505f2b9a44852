// The wheel already holds PyTorch's generated_ops.cpp. Included first, this lets another
// generated_ops.cpp replace its kernels, where it would otherwise register them twice.
#pragma once

#include <c10/util/Registry.h>

#undef C10_REGISTER_CLASS
#define C10_REGISTER_CLASS(registry, key, ...) \
  C10_REGISTER_CLASS_WITH_PRIORITY(registry, key, c10::REGISTRY_PREFERRED, __VA_ARGS__)
