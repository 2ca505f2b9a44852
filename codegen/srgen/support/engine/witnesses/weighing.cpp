#include "engine/witnesses/weighing.h"

namespace srgen {
namespace {

// Of one result: a finding, or else whether it is too unsteady to confirm anything.
struct Weight {
  MaybeFinding finding{};
  bool is_unsteady = false;
};

Testimony testimony_on(const Evidence& evidence, Kind kind, const Values& own,
                       const std::function<Weight(size_t, Comparison)>& weigh_result) {
  const Spec& spec = evidence.trial.spec();
  bool has_values = false, is_unsteady = false;
  for (size_t i = 0; i < own.size(); ++i) {
    // What rightly differs between devices, such as ties and signs, does so here too.
    const Comparison how =
        std::max(comparison_of(spec.compare, i), comparison_of(spec.across_devices, i));
    const Weight weight = weigh_result(i, how);
    if (weight.finding) {
      const std::string place = own.size() == 1 ? "" : c10::str("in result ", i, ", ");
      return {Finding{kind, place + weight.finding->message}};
    }
    is_unsteady |= weight.is_unsteady;
    has_values |= how == Comparison::kValues && has_content(own[i]);
  }
  if (is_unsteady) return {{}, "the inputs are too ill-conditioned to judge by"};
  return {{}, has_values ? "" : "its results have no values that two computations must share"};
}

// PyTorch promises nothing for these: see its note on numerical accuracy.
void require_defined_arithmetic(const Values& inputs) {
  if (std::ranges::any_of(tensors_in(inputs), &Tensor::is_complex) &&
      (has_non_finite_values(inputs) || has_extreme_values(inputs))) {
    throw Abstention{"complex arithmetic is unspecified at infinities and NaN"};
  }
}

// `one`, with the precise value wherever `other` has the same. An error that both make is for the
// precision witness to find.
IValue where_they_differ(const IValue& one, const IValue& other, const IValue& precise) {
  const std::vector<Tensor> others = tensors_in(other), exact = tensors_in(precise);
  if (others.size() != exact.size() || tensors_in(one).size() != exact.size()) return one;
  size_t next = 0;
  return map_tensors(one, [&](const Tensor& own) {
    const size_t i = next++;
    const auto is_alike = [&](const Tensor& peer) {
      return holds_floats(peer) && peer.sizes() == own.sizes();
    };
    if (!holds_floats(own) || !is_alike(others[i]) || !is_alike(exact[i])) return own;
    const at::ScalarType wide = own.is_complex() ? at::kComplexDouble : at::kDouble;
    const Tensor ours = readable(own, wide);
    const Tensor is_same = ours.isclose(readable(others[i], wide), 0, 0, /*equal_nan=*/true);
    return readable(exact[i], wide).where(is_same, ours).to(own.scalar_type());
  });
}

}  // namespace

Testimony weigh(const Evidence& evidence, Kind kind, const std::string& own_name,
                const Opinion& other) {
  const Values own = products_of(evidence.trial.program, evidence.run);
  const Values others = other.way(evidence.run.inputs);
  const std::string lead = own_name + " against " + other.name;
  if (own.size() != others.size()) return {Finding{kind, lead + ": they differ in number"}};
  std::optional<WideOp> wide;
  return testimony_on(evidence, kind, own, [&](size_t i, Comparison how) -> Weight {
    MaybeFinding finding =
        located(lead, compare(own[i], others[i], criteria_for(evidence.trial.spec(), how, own[i])));
    if (!finding || finding->kind != Kind::values) return {finding};
    require_defined_arithmetic(evidence.run.inputs);
    try {
      if (!wide) wide.emplace(evidence).results();
    } catch (const Abstention&) {
      wide->keep_the_dtypes();
    }
    const IValue& precise = wide->results().at(i);
    const Agreement ours = wide->agreement_of(where_they_differ(own[i], others[i], precise), i);
    const Agreement theirs = wide->agreement_of(where_they_differ(others[i], own[i], precise), i);
    const Agreement worse = std::max(ours, theirs);
    if (worse != Agreement::kWrong) return {{}, worse == Agreement::kTooUnsteady};
    if (wide->is_wider() && other.takes_other_inputs && wide->agrees_with(other.way, i)) {
      finding->message += "; in a wider dtype the two agree, which shows that ";
      finding->message +=
          ours == theirs ? "both are wrong" : (ours == worse ? own_name : other.name) + " is wrong";
    }
    return {finding};
  });
}

Testimony weigh_against_wider_dtypes(const Evidence& evidence) {
  WideOp wide(evidence);
  if (!wide.is_wider()) throw Abstention{"no dtype is wider than its own"};
  const Values own = products_of(evidence.trial.program, evidence.run);
  return testimony_on(
      evidence, Kind::precision_values, own, [&](size_t i, Comparison how) -> Weight {
        if (how != Comparison::kValues) return {};
        if (own[i].isObject()) throw Abstention{"its result is an object, which has no dtype"};
        const IValue& precise = wide.results().at(i);
        // Another dtype may have another back end, which fills in a result that nobody asked for.
        if (tensors_in(own[i]).size() != tensors_in(precise).size()) return {};
        const MaybeFinding finding =
            compare(own[i], rounded_like(own[i], precise), {how, usual_tolerance});
        if (!finding) return {};
        require_defined_arithmetic(evidence.run.inputs);
        Agreement agreement = wide.agreement_of(own[i], i);
        if (agreement == Agreement::kTooUnsteady && wide.is_wrong_on_ones(i))
          agreement = Agreement::kWrong;
        if (agreement != Agreement::kWrong) return {{}, agreement == Agreement::kTooUnsteady};
        return {
            located("the result against that of the same values in the widest dtypes", finding)};
      });
}

}  // namespace srgen
