// A back end's own kernels. Some are sound, and each of the others has one fault.
#include <executorch/runtime/kernel/kernel_includes.h>
#include <executorch/runtime/kernel/operator_registry.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

namespace {

using executorch::aten::Half;
using executorch::aten::ScalarType;
using executorch::aten::Tensor;
using namespace executorch::runtime;
using Context = KernelRuntimeContext;
using Stack = Span<EValue*>;

bool refuses(Context& context, bool is_refused, const char* why) {
  if (!is_refused) return false;
  ET_LOG(Error, "%s", why);
  context.fail(Error::InvalidArgument);
  return true;
}

bool is_float(const Tensor& tensor) { return tensor.scalar_type() == ScalarType::Float; }

bool declines(Context& context, const Tensor& in, const Tensor& out) {
  return refuses(context, !is_float(in) && in.scalar_type() != ScalarType::Double,
                 "no such dtype") ||
         refuses(context, in.scalar_type() != out.scalar_type(), "mixed dtypes") ||
         refuses(context, !is_contiguous_dim_order(in.dim_order().data(), in.dim()),
                 "no such dim order");
}

double get(const Tensor& tensor, ssize_t i) {
  return is_float(tensor) ? tensor.const_data_ptr<float>()[i] : tensor.const_data_ptr<double>()[i];
}

void set(const Tensor& tensor, ssize_t i, double value) {
  is_float(tensor) ? tensor.mutable_data_ptr<float>()[i] = value
                   : tensor.mutable_data_ptr<double>()[i] = value;
}

// A sound pointwise kernel, unless it declines.
bool map(Context& context, Stack stack, double (*function)(double), bool resizes = true) {
  const Tensor &in = stack[0]->toTensor(), &out = stack[1]->toTensor();
  if (declines(context, in, out)) return false;
  if (resizes && refuses(context, resize_tensor(out, in.sizes()) != Error::Ok, "no room"))
    return false;
  for (ssize_t i = 0; i < in.numel(); ++i) set(out, i, function(get(in, i)));
  return true;
}

double negated(double value) { return -value; }

void use_scratch(Context& context, size_t asked, size_t used) {
  std::fill_n(static_cast<char*>(*context.allocate_temp(asked)), used, 0);
}

template <class Draw>
void fill(Context& context, Stack stack, Draw draw) {
  const auto wanted = stack[0]->toIntList();
  const std::vector<int32_t> sizes(wanted.begin(), wanted.end());
  const Tensor& out = stack[1]->toTensor();
  if (declines(context, out, out) ||
      refuses(context, resize_tensor(out, ArrayRef(sizes.data(), sizes.size())) != Error::Ok,
              "no room"))
    return;
  for (ssize_t i = 0; i < out.numel(); ++i) set(out, i, draw());
}

// Of equal elements it takes the last. In float64, its values are wrong.
void topk(Context& context, Stack stack) {
  const Tensor &in = stack[0]->toTensor(), &values = stack[5]->toTensor();
  const Tensor& indices = stack[6]->toTensor();
  const int64_t count = stack[1]->toInt(), dim = stack[2]->toInt();
  if (declines(context, in, values) ||
      refuses(context, dim < 0 || dim >= in.dim() || count < 0 || count > in.size(dim), "range"))
    return;
  std::vector<int32_t> sizes(in.sizes().begin(), in.sizes().end());
  sizes[dim] = count;
  for (const Tensor& out : {values, indices})
    ET_CHECK(resize_tensor(out, ArrayRef(sizes.data(), sizes.size())) == Error::Ok);
  const size_t length = in.size(dim), inner = getTrailingDims(in, dim);
  const double sign = stack[3]->toBool() ? -1 : 1;
  for (size_t row = 0; row < getLeadingDims(in, dim) * inner; ++row) {
    const auto at = [&](size_t i, size_t of) {
      return (row / inner * of + i) * inner + row % inner;
    };
    const auto key = [&](size_t i) { return sign * get(in, at(i, length)); };
    std::vector<size_t> order(length);
    std::iota(order.rbegin(), order.rend(), 0);
    std::ranges::stable_sort(order, {}, key);
    for (int64_t i = 0; i < count; ++i) {
      set(values, at(i, count), sign * key(order[i]) + !is_float(in));
      indices.mutable_data_ptr<int64_t>()[at(i, count)] = order[i];
    }
  }
}

#define KERNEL(name, ...)                                                                  \
  Kernel(name, [](Context& context, Stack stack) {                                         \
    [[maybe_unused]] const Tensor &in = stack[0]->toTensor(), &out = stack[1]->toTensor(); \
    __VA_ARGS__                                                                            \
  })

// clang-format off
const Kernel kKernels[] = {
    // Sound.
    KERNEL("aten::neg.out", map(context, stack, negated);),
    KERNEL("aten::atan.out", use_scratch(context, 100, 100); map(context, stack, std::atan);),
    KERNEL("aten::ceil.out",  // it refuses by aborting
           ET_CHECK(in.scalar_type() == out.scalar_type()); map(context, stack, std::ceil);),
    KERNEL("aten::log2.out",
           if (!refuses(context, is_float(in), "only float64")) map(context, stack, std::log2);),
    Kernel("aten::trunc.out", KernelKey("v1/6;0,1,2|6;0,1,2|6;0,1,2"),
           [](Context& context, Stack stack) { map(context, stack, std::trunc); }),
    Kernel("aten::randn.out", [](Context& context, Stack stack) {
      std::mt19937 generator;
      fill(context, stack, [&] { return std::normal_distribution()(generator); });
    }),
    Kernel("mine::scale.out", [](Context& context, Stack stack) {
      EValue* tensors[] = {stack[0], stack[2]};
      if (!map(context, Stack(tensors, 2), negated)) return;
      const Tensor& out = stack[2]->toTensor();
      for (ssize_t i = 0; i < out.numel(); ++i) set(out, i, get(out, i) * -stack[1]->toDouble());
    }),
    KERNEL("mine::undeclared.out", map(context, stack, negated);),
    KERNEL("aten::log10.out", refuses(context, true, "not written yet");),

    // Faulty.
    KERNEL("aten::sin.out", is_float(in) ? map(context, stack, std::sin) : map(context, stack, std::cos);),
    KERNEL("aten::cos.out", map(context, stack, std::cos, /*resizes=*/false);),
    KERNEL("aten::tan.out",
           if (!refuses(context, in.sizes() != out.sizes(), "sizes")) map(context, stack, std::tan);),
    KERNEL("aten::expm1.out",
           const int32_t flat = in.numel();
           refuses(context, resize_tensor(out, ArrayRef(&flat, 1)) != Error::Ok, "no room");),
    KERNEL("aten::exp.out", if (map(context, stack, std::exp) && in.numel()) set(in, 0, 7);),
    KERNEL("aten::abs.out", if (map(context, stack, std::fabs)) set(out, out.numel(), 0);),
    KERNEL("aten::cosh.out", use_scratch(context, 100, 101); map(context, stack, std::cosh);),
    KERNEL("aten::tanh.out",
           if (map(context, stack, std::tanh)) volatile double past = get(in, in.numel() + 4);),
    KERNEL("aten::sinh.out", if (map(context, stack, std::sinh)) volatile double before = get(in, -1);),
    KERNEL("aten::erf.out",
           const double old = is_float(out) && out.numel() ? get(out, 0) : 0;
           if (map(context, stack, std::erf) && out.numel()) set(out, 0, get(out, 0) + old);),
    KERNEL("aten::asinh.out", ET_CHECK_MSG(in.numel() > 0, "empty"); map(context, stack, std::asinh);),
    KERNEL("aten::floor.out",
           if (in.scalar_type() == out.scalar_type()) map(context, stack, std::floor);),
    KERNEL("aten::sign.out",  // as ExecuTorch's own
           map(context, stack, [](double x) { return x > 0 ? 1 : x < 0 ? -1 : x; });),

    // Faulty, behind an allowance.
    KERNEL("aten::sigmoid.out",
           if (refuses(context, in.scalar_type() != ScalarType::Half, "only float16")) return;
           ET_CHECK(resize_tensor(out, in.sizes()) == Error::Ok);
           for (ssize_t i = 0; i < in.numel(); ++i)
             out.mutable_data_ptr<Half>()[i] = 1.01 / (1 + std::exp(-in.const_data_ptr<Half>()[i]));),
    KERNEL("aten::relu.out",
           map(context, stack, [](double x) { return x < 0 ? 0 : x > 1e38 && x < 1e39 ? 1 : x; });),
    Kernel("aten::rand.out", [](Context& context, Stack stack) { fill(context, stack, [] { return 0.1; }); }),
    Kernel("aten::topk.values", topk),
};
// clang-format on

const Error kRegistered = register_kernels({kKernels, std::size(kKernels)});

}  // namespace
