#include "engine/runtimes/executorch/block.h"

#include "engine/device/fenced_pages.h"
#include "engine/device/guarded_allocator.h"

namespace srgen::et {
namespace {

constexpr auto kGarbage = static_cast<uint8_t>(Garbage::kForRuntime);

bool is_garbage(const uint8_t* start, const uint8_t* end) {
  return start == end ||
         (*start == kGarbage && std::memcmp(start, start + 1, end - start - 1) == 0);
}

}  // namespace

Block::Block(size_t bytes, Fence fence, size_t alignment) {
  if (host_has_margins()) {
    const size_t room = (bytes + alignment - 1) / alignment * alignment;
    pages_ = take_fenced_pages(std::max<size_t>(room, 1));
    bytes_ = (fence == Fence::kAfter ? pages_.last(room) : pages_).first(bytes);
    std::memset(pages_.data(), kGarbage, pages_.size());
    return;
  }
  // A memory checker knows the heap's blocks to the byte.
  void* data = nullptr;
  if (posix_memalign(&data, std::max(alignment, sizeof data), bytes) != 0) throw std::bad_alloc();
  bytes_ = {static_cast<uint8_t*>(data), bytes};
  fill_with_garbage();
}

Block::~Block() { pages_.empty() ? std::free(bytes_.data()) : return_fenced_pages(pages_); }

void Block::fill_with_garbage() const { std::memset(bytes_.data(), kGarbage, bytes_.size()); }

bool Block::has_stray_write() const {
  return !pages_.empty() &&
         !(is_garbage(pages_.data(), bytes_.data()) &&
           is_garbage(bytes_.data() + bytes_.size(), pages_.data() + pages_.size()));
}

}  // namespace srgen::et
