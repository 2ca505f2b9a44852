// Memory for one tensor or one piece of scratch, which lies against pages that cannot be touched.
#pragma once

#include <span>

#include "engine/values/torch.h"

namespace srgen::et {

// That of the memory planner, on which a kernel may rely.
inline constexpr size_t kPlannedAlignment = 16;

// Where a stray read is fatal. A stray write is noticed on either side.
enum class Fence { kAfter, kBefore };

class Block {
 public:
  // It is full of garbage.
  explicit Block(size_t bytes, Fence fence = Fence::kAfter, size_t alignment = kPlannedAlignment);
  Block(const Block&) = delete;
  ~Block();

  std::span<uint8_t> bytes() const { return bytes_; }
  void fill_with_garbage() const;
  bool has_stray_write() const;

 private:
  std::span<uint8_t> pages_, bytes_;
};

}  // namespace srgen::et
