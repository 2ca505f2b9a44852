// Custom ops as users might write them, sound and unsound.
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <torch/custom_class.h>
#include <torch/library.h>

#include <chrono>
#include <csignal>
#include <thread>

using at::Tensor;

namespace {

// Eager itself fails, for float64 alone.
Tensor fragile(const Tensor& x, const std::string& how) {
  const Tensor result = x.clone(at::MemoryFormat::Contiguous);
  if (x.scalar_type() != at::kDouble || x.numel() <= 105) return result;
  if (how == "crash") std::raise(SIGSEGV);
  if (how == "hang") std::this_thread::sleep_for(std::chrono::hours(1));
  if (how == "overflow") result.data_ptr<double>()[result.numel()] = 1;
  if (how == "unreadable") return at::empty(x.sizes(), at::kBits8);
  return result;
}

}  // namespace

TORCH_LIBRARY(demo, library) {
  library.def("fragile(Tensor x, str how) -> Tensor", fragile);
  library.def("scale(Tensor x, float factor=2.0) -> Tensor",
              [](const Tensor& x, double factor) { return x.mul(factor); });
  library.def("gram(Tensor x) -> Tensor", [](const Tensor& x) { return x.mm(x.t()); });
  // Succeeds only if `text` arrives as the bytes that `codes` spells out.
  library.def("expect_text(Tensor x, str text, int[] codes) -> Tensor",
              [](const Tensor& x, std::string text, std::vector<int64_t> codes) {
                TORCH_CHECK(text == std::string(codes.begin(), codes.end()), "got ", text);
                return x.neg();
              });
  library.def(
      "expect_equal(Tensor x, Scalar[] actual, Scalar[] expected) -> Tensor",
      [](const Tensor& x, c10::ArrayRef<c10::Scalar> actual, c10::ArrayRef<c10::Scalar> expected) {
        TORCH_CHECK(actual.size() == expected.size(), "the lengths differ");
        for (size_t i = 0; i < actual.size(); ++i) {
          TORCH_CHECK(actual[i].type() == expected[i].type() &&
                          actual[i].toDouble() == expected[i].toDouble(),
                      "item ", i, " is ", actual[i].toDouble());
        }
        return x.neg();
      });
}

namespace {

struct Tally : torch::CustomClassHolder {
  explicit Tally(Tensor total) : total(std::move(total)) {}
  Tensor total;
};

}  // namespace

// A library as a user might write it. Nothing is wrong with these.
TORCH_LIBRARY(mine, library) {
  library.def("scale(Tensor x, float by=2.0) -> Tensor",
              [](const Tensor& x, double by) { return x.mul(by); });
  library.def("scale_(Tensor(a!) x, float by=2.0) -> Tensor(a!)",
              [](Tensor x, double by) { return x.mul_(by); });
  library.def(
      "scale.out(Tensor x, float by=2.0, *, Tensor(a!) out) -> Tensor(a!)",
      [](const Tensor& x, double by, Tensor out) { return out.resize_as_(x).copy_(x.mul(by)); });
  library.def("gram(Tensor x) -> Tensor", [](const Tensor& x) { return x.mm(x.t()); });
  library.def("halves(Tensor x) -> (Tensor, Tensor)",
              [](const Tensor& x) { return std::tuple(x.clamp_min(0), x.clamp_max(0)); });
  library.def("parts(Tensor x) -> Dict(str, Tensor)", [](const Tensor& x) {
    c10::Dict<std::string, Tensor> parts;
    parts.insert("whole", x.floor());
    parts.insert("rest", x.sub(x.floor()));
    return parts;
  });
  // It rounds once, where `x * y + z` rounds twice.
  library.def("fused(Tensor x, Tensor y, Tensor z, Tensor(a!) result) -> ()",
              [](const Tensor& x, const Tensor& y, const Tensor& z, Tensor result) {
                TORCH_CHECK_NOT_IMPLEMENTED(x.is_floating_point() && x.dtype() == y.dtype() &&
                                                x.dtype() == z.dtype() &&
                                                x.dtype() == result.dtype(),
                                            "it takes floats of one dtype");
                const Tensor sum = x.to(at::kDouble).mul(y).add(z);
                TORCH_CHECK(sum.sizes() == result.sizes());
                result.copy_(sum);
              });

  library.class_<Tally>("Tally").def_pickle(
      [](const c10::intrusive_ptr<Tally>& tally) { return tally->total; },
      [](Tensor total) { return c10::make_intrusive<Tally>(std::move(total)); });
  library.def("tally(Tensor x) -> __torch__.torch.classes.mine.Tally",
              [](const Tensor& x) { return c10::make_intrusive<Tally>(x.clone()); });
  library.def("count(__torch__.torch.classes.mine.Tally tally, Tensor x) -> Tensor",
              [](const c10::intrusive_ptr<Tally>& tally, const Tensor& x) {
                return tally->total.add_(x).clone();
              });
}

// Right for every valid input.
TORCH_LIBRARY(lax, library) {
  library.def("element(Tensor x, int index=1) -> Tensor", [](const Tensor& x, int64_t index) {
    TORCH_CHECK(x.scalar_type() == at::kFloat && x.numel() > 1 && index >= 0);
    return x.new_full({}, x.contiguous().const_data_ptr<float>()[index]);
  });
  library.def("checks_on_cpu(Tensor x, int count=1) -> Tensor", [](const Tensor& x, int64_t count) {
    TORCH_CHECK(count != (x.is_cpu() ? 0 : -1), "a bad count");
    return x.mul(count);
  });
}

// Each of these agrees with itself.
TORCH_LIBRARY(wrong, library) {
  library.def("ignores_strides(Tensor x) -> Tensor", [](const Tensor& x) {
    return (x.is_non_overlapping_and_dense() ? x.as_strided({x.numel()}, {1}).view(x.sizes()) : x)
        .mul(2);
  });
  library.def("slightly(Tensor x) -> Tensor", [](const Tensor& x) {
    return x.mul(2).mul_(x.scalar_type() == at::kHalf ? c10::Scalar(1.02) : c10::Scalar(1));
  });
  library.def("leaves_unset(Tensor x) -> Tensor", [](const Tensor& x) {
    return x.scalar_type() == at::kDouble ? x.new_empty(x.sizes()) : x.mul(2);
  });
  library.def("refuses_gaps(Tensor x) -> Tensor", [](const Tensor& x) {
    TORCH_CHECK_NOT_IMPLEMENTED(x.scalar_type() != at::kBool, "it has no kernel for bool");
    TORCH_CHECK(x.is_non_overlapping_and_dense(), "an index is out of bounds");
    return x.mul(2);
  });
  library.def("twice(Tensor x) -> Tensor", [](const Tensor& x) { return x.neg(); });
  library.def("twice.out(Tensor x, *, Tensor(a!) out) -> Tensor(a!)",
              [](const Tensor& x, Tensor out) { return out.resize_as_(x).copy_(x); });
  library.def("unnamed_alias(Tensor! x) -> ()", [](Tensor x) { x.neg_(); });
  library.def("no_kernel(Tensor x) -> Tensor");
  library.def("cuda_only(Tensor x) -> Tensor");
  library.impl("cuda_only", c10::kCUDA, [](const Tensor& x) { return x; });
}
