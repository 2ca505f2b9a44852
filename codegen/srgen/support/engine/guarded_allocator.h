// A CPU allocator that makes memory errors repeatable: fresh memory holds a chosen byte, and
// every block has a margin on both sides that nothing may write to.
#pragma once

#include <cstdint>

namespace srgen {

// Eager and the runtime see different garbage, so a result read from it cannot match by luck.
enum class Garbage : uint8_t { kForReference = 0x4d, kForRuntime = 0xff };

void install_guarded_allocator();
void set_garbage(Garbage garbage);
// Whether a block freed since the last call had been written to outside its bounds.
bool take_overflow();

}  // namespace srgen
