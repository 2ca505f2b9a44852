// A CPU allocator that makes memory errors repeatable: fresh memory holds a chosen byte, and
// every block has a margin on both sides that nothing may write to.
#pragma once

#include <cstddef>
#include <cstdint>

namespace srgen {

// Eager and the runtime see different garbage, so a result read from it cannot match by luck.
enum class Garbage : uint8_t { kForReference = 0x4d, kForRuntime = 0xff };

// Without margins, only the garbage and the limit are left.
void install_guarded_allocator(size_t largest_block, bool with_margins);
// False under a memory checker or a debugger, which is then the one to catch a fault.
bool host_has_margins();
void set_host_garbage(Garbage garbage);
// While it is on, a new block ends where its pages do, so that a read past it is fatal too.
void set_host_fences(bool is_on);
// While it is on, the process may grow by a gigabyte at most, and `new` throws past that.
void limit_host_heap(bool is_on);
// How many of the blocks freed so far had been written to outside their bounds.
int host_overflows();

}  // namespace srgen
