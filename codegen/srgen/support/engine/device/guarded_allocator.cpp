#include "engine/device/guarded_allocator.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "engine/device/fenced_pages.h"
#include "engine/values/torch.h"
#include "spec/errors.h"

namespace srgen {
namespace {

constexpr size_t kAlignment = 64;  // torch's
constexpr size_t kMargin = 4 * kAlignment;

struct BlockHeader {
  size_t bytes;
  uint8_t garbage;
  size_t back_margin;
  void* in_heap;  // what malloc() gave, or null if the block is in fenced pages
  std::span<uint8_t> fenced_pages;
};

std::atomic<uint8_t> current_garbage{static_cast<uint8_t>(Garbage::kForReference)};
std::atomic<bool> has_fences{false};
std::atomic<int> overflowed_blocks{0};
bool has_margins = true;

bool holds_only(const uint8_t* start, size_t length, uint8_t byte) {
  return length == 0 || (start[0] == byte && std::memcmp(start, start + 1, length - 1) == 0);
}

void release_block(void* data) {
  if (data == nullptr) return;
  uint8_t* block = static_cast<uint8_t*>(data) - kMargin;
  const auto header = *reinterpret_cast<BlockHeader*>(block);
  if (!holds_only(block + sizeof header, kMargin - sizeof header, header.garbage) ||
      !holds_only(block + kMargin + header.bytes, header.back_margin, header.garbage)) {
    ++overflowed_blocks;
    return;  // its neighbours may be damaged, so free() must not walk them
  }
  header.in_heap ? std::free(header.in_heap) : return_fenced_pages(header.fenced_pages);
}

void* new_block(size_t bytes) {
  BlockHeader header{bytes, current_garbage, has_fences ? -bytes % kAlignment : kMargin, {}, {}};
  const size_t length = kMargin + bytes + header.back_margin;
  void* block = nullptr;
  if (has_fences) {
    header.fenced_pages = take_fenced_pages(length);
    std::memset(header.fenced_pages.data(), header.garbage, header.fenced_pages.size());
    block = header.fenced_pages.last(length).data();
  } else {
    // posix_memalign() would cut up the heap, and slow every later malloc().
    size_t room = length + kAlignment;
    block = header.in_heap = std::malloc(room);
    TORCH_CHECK(block, "out of memory");
    std::memset(std::align(kAlignment, length, block, room), header.garbage, length);
  }
  *static_cast<BlockHeader*>(block) = header;
  return static_cast<uint8_t*>(block) + kMargin;
}

void* new_bare_block(size_t bytes) {
  void* block = nullptr;
  TORCH_CHECK(posix_memalign(&block, kAlignment, bytes) == 0, "out of memory");
  return std::memset(block, current_garbage, bytes);
}

struct GuardedAllocator final : c10::Allocator {
  size_t largest_block = 0;

  c10::DataPtr allocate(size_t bytes) override {
    if (bytes > largest_block) {
      throw Rejection(
          c10::str("a tensor of ", bytes, " bytes is past the limit of ", largest_block));
    }
    void* data = bytes == 0 ? nullptr : has_margins ? new_block(bytes) : new_bare_block(bytes);
    return {data, data, raw_deleter(), c10::Device(c10::kCPU)};
  }

  c10::DeleterFnPtr raw_deleter() const override { return has_margins ? release_block : std::free; }

  void copy_data(void* to, const void* from, size_t bytes) const override {
    default_copy_data(to, from, bytes);
  }
};

}  // namespace

void install_guarded_allocator(size_t largest_block, bool with_margins) {
  // Handing memory back would only mean faulting it in again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  static GuardedAllocator allocator;
  allocator.largest_block = largest_block;
  has_margins = with_margins;
  c10::SetCPUAllocator(&allocator, /*priority=*/1);
}

bool host_has_margins() { return has_margins; }

void set_host_garbage(Garbage garbage) { current_garbage = static_cast<uint8_t>(garbage); }

void set_host_fences(bool is_on) { has_fences = is_on; }

void limit_host_heap(bool is_on) {
  static const rlimit usual = [] {
    rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    return limit;
  }();
  rlimit limit = usual;
  if (rlim_t pages = 0; is_on && std::ifstream("/proc/self/statm") >> pages)
    limit.rlim_cur = std::min<rlim_t>(usual.rlim_cur, pages * getpagesize() + (1 << 30));
  setrlimit(RLIMIT_AS, &limit);
}

int host_overflows() { return overflowed_blocks; }

}  // namespace srgen
