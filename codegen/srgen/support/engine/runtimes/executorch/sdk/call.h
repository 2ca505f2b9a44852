// One call of a kernel, in types that need neither torch's headers nor ExecuTorch's.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace srgen::et {

using Sizes = std::vector<int64_t>;

struct DenseTensor {
  int dtype;  // both number theirs alike
  bool is_channels_last;
  Sizes bound;  // a kernel may give it any sizes of this rank with no more elements
  Sizes sizes;
  void* data;
};

struct TensorList {
  std::vector<DenseTensor*> items;
  bool has_optional_items;  // which are null
};

using Value = std::variant<std::monostate, bool, int64_t, double, std::string, std::vector<bool>,
                           std::vector<int64_t>, std::vector<double>, DenseTensor*, TensorList>;

// Gives null if there is not that much.
using AllocateScratch = std::function<void*(size_t bytes, size_t alignment)>;

struct Ending {
  enum How { kReturned, kDeclined, kAborted };

  How how = kReturned;
  std::string log{};
};

class Call {
 public:
  // `stack` has the arguments, and then what stands for the result. Its tensors must outlive this.
  Call(const std::string& kernel, const std::vector<Value>& stack, AllocateScratch allocate);
  ~Call();

  Ending invoke(bool catches_aborts);
  // Gives each DenseTensor the sizes that the kernel left it with.
  void read_sizes_back() const;
  // Of a kernel that returns a number.
  Value returned_number() const;

 private:
  struct State;

  const std::unique_ptr<State> state_;
};

}  // namespace srgen::et
