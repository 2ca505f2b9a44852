// Calls a registered kernel as ExecuTorch's runtime does. Python pushes the arguments.
#include <executorch/runtime/core/exec_aten/util/dim_order_util.h>
#include <executorch/runtime/kernel/kernel_runtime_context.h>
#include <executorch/runtime/kernel/operator_registry.h>
#include <executorch/runtime/platform/runtime.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <vector>

using executorch::aten::ScalarType, executorch::aten::Tensor, executorch::aten::TensorImpl;
using namespace executorch::runtime;

struct Block {
  uint8_t *pages, *start, *end, *pages_end;
};
struct Abort {};

static std::vector<Block> blocks;
static std::vector<EValue*> stack;
static bool is_in_a_kernel;

// Garbage, against pages that cannot be touched.
static void* fenced(size_t bytes, size_t alignment, bool fence_before) {
  const size_t page = getpagesize(), fence = 16 << 20, length = (bytes / page + 1) * page;
  auto* pages = fence + (uint8_t*)mmap(0, length + 2 * fence, 0, MAP_PRIVATE | MAP_ANON, -1, 0);
  mprotect(pages, length, PROT_READ | PROT_WRITE);
  std::fill_n(pages, length, 0xff);
  uint8_t* start = pages + (fence_before ? 0 : (length - bytes) / alignment * alignment);
  blocks.push_back({pages, start, start + bytes, pages + length});
  return start;
}

struct Scratch : MemoryAllocator {
  Scratch() : MemoryAllocator(0, nullptr) {}
  void* allocate(size_t bytes, size_t align) override { return fenced(bytes, align, false); }
};

template <class Item>
static EValue boxed_list(EValue** items, int count) {
  return new BoxedEvalueList<Item>(items, (Item*)calloc(count + 1, sizeof(Item)), count);
}

template <class Item>
static EValue plain_list(EValue** items, int count) {
  Item* plain = new Item[count + 1];
  std::transform(items, items + count, plain, [](EValue* item) { return item->to<Item>(); });
  return new ArrayRef<Item>(plain, count);
}

static void push(EValue value) { stack.push_back(new EValue(value)); }

extern "C" {
int has_kernel(const char* name) {
  return std::ranges::any_of(get_registered_kernels(),
                             [&](const Kernel& one) { return !strcmp(one.name_, name); });
}

void begin() {
  runtime_init();
  stack.clear();
  blocks.clear();
}

void push_none() { push({}); }
void push_bool(bool value) { push(value); }
void push_int(int64_t value) { push(value); }
void push_double(double value) { push(value); }
void push_string(const char* text) { push(new ArrayRef<char>(strdup(text), strlen(text))); }

void* push_tensor(int dtype, int rank, int32_t* sizes, uint8_t* order, bool fence_before) {
  auto* kept_order = std::copy_n(order, rank, new uint8_t[rank + 1]) - rank;
  auto* strides = new int32_t[rank + 1];
  dim_order_to_stride_nocheck(sizes, kept_order, rank, strides);
  auto* tensor = new TensorImpl(ScalarType(dtype), rank, sizes, nullptr, kept_order, strides,
                                TensorShapeDynamism::DYNAMIC_BOUND);
  tensor->set_data(fenced(tensor->nbytes(), 16, fence_before));
  push(Tensor(tensor));
  return tensor->mutable_data();
}

// The last `count` values become one.
void push_list(const char* type, int count) {
  EValue** items = std::copy(stack.end() - count, stack.end(), new EValue*[count + 1]) - count;
  stack.resize(stack.size() - count);
  const auto is = [&](const char* word) { return strstr(type, word); };
  push(is("List[Optional") ? boxed_list<std::optional<Tensor>>(items, count)
       : is("Tensor")      ? boxed_list<Tensor>(items, count)
       : is("bool")        ? plain_list<bool>(items, count)
       : is("float")       ? plain_list<double>(items, count)
                           : boxed_list<int64_t>(items, count));
}

// The kernel's error, or -1 if it aborts.
int call(const char* name) {
  [[maybe_unused]] static const bool kIsRegistered = [] {
    PalImpl platform = PalImpl::create(nullptr, __FILE__);
    platform.abort = [] { is_in_a_kernel ? throw Abort() : abort(); };
    return register_pal(platform);
  }();
  push(stack.back()->isTensor() ? *stack.back() : EValue());  // for the result
  std::vector<TensorMeta> key;
  for (EValue* value : stack) {
    if (!value->isTensor()) continue;
    const auto order = value->toTensor().dim_order();
    key.push_back({value->toTensor().scalar_type(), {(uint8_t*)order.data(), order.size()}});
  }
  const auto kernel = get_op_function_from_registry(name, {key.data(), key.size()});
  if (!kernel.ok()) return int(kernel.error());
  Scratch scratch;
  KernelRuntimeContext context(nullptr, &scratch);
  is_in_a_kernel = true;
  try {
    (*kernel)(context, {stack.data(), stack.size()});
  } catch (const Abort&) {
    is_in_a_kernel = false;
    return -1;
  }
  is_in_a_kernel = false;
  return int(context.failure_state());
}

double returned_number() {
  const EValue& result = *stack.back();
  return result.isInt() ? result.toInt() : result.isBool() ? result.toBool() : result.toDouble();
}

int has_stray_write() {
  const auto is_written = [](uint8_t byte) { return byte != 0xff; };
  return std::ranges::any_of(blocks, [&](const Block& one) {
    return std::any_of(one.pages, one.start, is_written) ||
           std::any_of(one.end, one.pages_end, is_written);
  });
}
}
