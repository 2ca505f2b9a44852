#include "engine/cases/shape.h"

namespace srgen {
namespace {

constexpr double kPastVectorWidth = 1000;
constexpr double kPastParallelGrain = 33000;
constexpr int64_t kLong = 2051;  // past the terms that a sum in half precision can count
constexpr int64_t kLongIfSquared = 35;

// Odd sizes at which the op's largest tensor has about `elements`. Growth is measured, not
// assumed, so that kron's result stays as small as a unary op's.
Sizes grown_to(double elements, int rank, const LargestTensor& largest_tensor) {
  const auto measure = [&](int64_t scale) {
    const Sizes sizes{kSmall.n * scale, kSmall.m * scale, kSmall.k * scale, rank};
    return static_cast<double>(std::max<int64_t>(largest_tensor(sizes), 1));
  };
  const double small = measure(1);
  const double degree = std::ceil(std::log2(measure(2) / small) - 0.05);
  const double scale = degree < 1 ? 2 : std::max(std::pow(elements / small, 1 / degree), 1.0);
  const auto odd = [&](int64_t size) {
    return static_cast<int64_t>(std::ceil(static_cast<double>(size) * scale)) | 1;
  };
  return {odd(kSmall.n), odd(kSmall.m), odd(kSmall.k), rank};
}

// One of n, m and k is long, as far as the op's largest tensor stays small.
Sizes with_one_long(int64_t Sizes::* size, int rank, const LargestTensor& largest_tensor) {
  const auto with = [&](int64_t length) {
    Sizes sizes{2, 2, 2, rank};
    sizes.*size = length;
    return sizes;
  };
  const bool grows_faster = largest_tensor(with(32)) > 3 * largest_tensor(with(16));
  return with(grows_faster ? kLongIfSquared : kLong);
}

Sizes varied(Sizes sizes, const std::string& variation) {
  if (variation == "empty_n") {
    sizes.n = 0;
  } else if (variation == "empty_m") {
    sizes.m = 0;
  } else if (variation == "empty_k") {
    sizes.k = 0;
  } else if (variation == "ones") {
    sizes.n = sizes.m = sizes.k = 1;
  } else if (variation == "one_m") {
    sizes.m = 1;
  } else if (variation == "square") {
    sizes.m = sizes.k = sizes.n;
  } else if (variation.starts_with("rank")) {
    sizes.rank = variation.back() - '0';
  }
  return sizes;
}

// `40x12` is a shape of rank 2, so it sets m and k.
Sizes spelled_out(const std::string& text) {
  std::vector<int64_t> sizes = split_numbers(text, 'x');
  const int rank = static_cast<int>(sizes.size());
  const std::vector<int64_t> usual = kSmall.shape();
  sizes.insert(sizes.begin(), usual.begin(), usual.end() - rank);
  return {sizes[0], sizes[1], sizes[2], rank};
}

Sizes exact_sizes(const Case& test_case) {
  const std::string& text = test_case.get("shape");
  const std::string& rank = test_case.get("rank");
  Sizes sizes = text.empty() ? kSmall : spelled_out(text);
  if (sizes.rank == 3 && test_case.has_value("channels_last")) sizes.rank = 4;
  return rank.empty() ? sizes : varied(sizes, "rank" + rank);
}

bool is_felt(const std::string& variation, const std::set<std::string>& used) {
  if (used.count("shape")) return true;
  if (variation.starts_with("rank")) return false;
  const bool names_symbol = variation.size() > 2 && variation[variation.size() - 2] == '_';
  return names_symbol ? used.count({variation.back()}) : !used.empty();
}

const struct Shapes final : Axis {
  Shapes() : Axis(40) {}

  void offer(Offer& offer) const override {
    for (const std::string& variation : listed_values("shape")) {
      const Spec& spec = offer.input_spec.spec;
      if (variation == "long" &&
          (!spec.is_op() || !spec.functional.empty() || is_pointwise(offer.input_spec)))
        continue;
      if (variation != "rank3" && is_felt(variation, offer.usage.sizes))
        offer.add("shape", "", {variation});
    }
  }

  void require_fit(const Case& test_case, const InputSpec&) const override {
    if (test_case.listed_runs() == 0 && test_case.get("rank").empty()) return;
    for (const Term& term : test_case.terms()) {
      if (term.axis != "shape" || std::isdigit(term.value[0])) continue;
      throw bad_term(term,
                     "a named shape sets the rank and all the runs; beside `rank` or `@`, give "
                     "sizes such as 40x12");
    }
  }

  bool has_effect(const Term& term, const Offer& made) const override {
    if (term.axis == "rank") return made.usage.sizes.count("shape");
    return term.axis != "shape" || is_felt(term.value, made.usage.sizes);
  }
} kShapes;

}  // namespace

std::vector<Sizes> sizes_of_runs(const Case& test_case, const LargestTensor& largest_tensor) {
  std::vector<Sizes> listed;
  for (size_t run = 1; run <= test_case.listed_runs(); ++run) {
    listed.push_back(exact_sizes(test_case.in_run(run)));
  }
  if (!listed.empty()) return listed;

  Sizes small = kSmall;
  Sizes larger = kLarger;
  if (test_case.has_value("channels_last")) small.rank = larger.rank = 4;

  const std::string& variation = test_case.get("shape");
  if (std::isdigit(variation[0]) || !test_case.get("rank").empty()) {
    return {exact_sizes(test_case), exact_sizes(test_case)};
  }
  const Sizes empty{0, 0, 0, small.rank};
  if (variation == "empty_first") return {empty, small, small};
  if (variation == "empty_between") return {small, empty, small};
  if (variation == "wide") return {small, {2, 3, 67, small.rank}, small};
  if (variation == "odd" || variation == "large") {
    const double elements = variation == "odd" ? kPastVectorWidth : kPastParallelGrain;
    return {small, grown_to(elements, small.rank, largest_tensor), small};
  }
  if (variation == "long") {
    return {with_one_long(&Sizes::k, small.rank, largest_tensor),
            with_one_long(&Sizes::m, small.rank, largest_tensor),
            with_one_long(&Sizes::n, small.rank, largest_tensor)};
  }
  if (variation == "rank_changes") {
    return {small, varied(small, "rank2"), varied(small, "rank4"), small};
  }
  small = varied(small, variation);
  // The planner sizes its buffers on the first run, grows them after the second, and has
  // settled by the fourth.
  return {small, varied(larger, variation), small, small};
}

}  // namespace srgen
