#include "engine/runtimes/static/drawing/op_nodes.h"

#include <dlfcn.h>
#include <torch/csrc/jit/runtime/static/ops.h>

#include "engine/inputs/progress.h"
#include "engine/inputs/rejection.h"
#include "engine/runtimes/static/triage/call_terms.h"
#include "engine/values/copy.h"

namespace srgen {

struct OpNodes::Entry {
  Spec spec;
  std::optional<Program> program{};  // none if it cannot be a node here
  std::vector<Term> terms{};         // those that give it other arguments
  bool has_kernel = false;           // the runtime has a kernel of its name
  bool is_internal = false;          // it may count on its caller to prepare its arguments
  std::vector<size_t> free{};        // the arguments that any tensors suit, if their sizes do
};

namespace {

// The interpreter's kernels say less about the runtime, and there are six times as many.
constexpr double kShareWithKernels = 0.75;
// Whoever loads a kernel wants that one tried.
constexpr double kShareWithLoadedKernels = 0.2;

// Gives arguments the values that the drawer chose, before those that depend on them are computed.
struct Chosen final : Variation {
  std::map<std::string, IValue> values;

  std::optional<IValue> substitute(const Site& site, const Evaluate&) const override {
    const auto found = values.find(site.name);
    return found == values.end() ? std::nullopt : std::optional(found->second);
  }
};

bool takes_any_values(const Node& expression) {
  if (expression.calls("choice")) return takes_any_values(*expression.operands[0]);
  if (expression.calls("list"))
    return is_free_data(expression) && takes_any_values(*expression.operands[0]);
  return expression.calls("randn") || expression.calls("rand") || expression.calls("mask");
}

// The sizes at which the draw gives this shape, as far as it spells them as n, m, k or `shape`.
Sizes sizes_for(const Node& expression, c10::IntArrayRef shape, Sizes sizes) {
  if (expression.calls("choice") || expression.calls("list"))
    return sizes_for(*expression.operands[0], shape, sizes);
  int64_t* const symbols[] = {&sizes.n, &sizes.m, &sizes.k};
  for (size_t i = 0; i < expression.operands.size(); ++i) {
    const Node* size = expression.operands[i];
    int64_t added = 0;
    if (size->calls("+") && std::holds_alternative<int64_t>(size->operands[1]->literal)) {
      added = std::get<int64_t>(size->operands[1]->literal);
      size = size->operands[0];
    }
    if (size->kind != Node::Kind::kSize) continue;
    if (size->name == "shape") {
      sizes.rank = static_cast<int>(std::min<size_t>(shape.size(), 5));
      for (size_t back = 0; back < std::min<size_t>(shape.size(), 3); ++back) {
        *symbols[2 - back] = shape[shape.size() - 1 - back];
      }
    } else if (i < shape.size() && shape[i] >= added) {
      *symbols[std::string("nmk").find(size->name)] = shape[i] - added;
    }
  }
  return sizes;
}

std::string qualified_name_of(const std::string& op) {
  const std::string name = op.substr(0, op.find('.'));
  return name.find("::") == name.npos ? "aten::" + name : name;
}

// Going by the name, as the registries do. No kernel serves an out= form.
bool has_own_kernel(const std::string& op) {
  const std::string name = qualified_name_of(op);
  return !op.ends_with("out") && !op.ends_with("grad_input") &&
         (jit::SROperatorRegistry()->Has(name) || jit::SRNativeOperatorRegistry()->Has(name));
}

bool has_loaded_kernel(const std::string& op) {
  for (auto* registry : {jit::SROperatorRegistry(), jit::SRNativeOperatorRegistry()}) {
    const auto functor = registry->Create(qualified_name_of(op));
    Dl_info library{};
    if (functor && dladdr(&typeid(*functor), &library) &&
        !std::strstr(library.dli_fname, "/libtorch_cpu.")) {
      return true;
    }
  }
  return false;
}

bool is_exactly_compared(const Spec& spec, size_t result) {
  return comparison_of(spec.compare, result) == Comparison::kValues;
}

bool has_tag(const Program& program, at::Tag tag) {
  const auto tags = program.op->getTags();
  return std::find(tags.begin(), tags.end(), tag) != tags.end();
}

// One attempt to add one op.
class OpNode {
 public:
  OpNode(const OpNodes::Entry& entry, GraphBuilder& builder)
      : entry_(entry),
        program_(*entry.program),
        builder_(builder),
        operands_(program_.arguments().size()) {}

  bool add() {
    // The runtime drops an unused op, which would give a second random one other numbers.
    const bool is_random = has_tag(program_, at::Tag::nondeterministic_seeded);
    if (is_random && std::exchange(builder_.has_random_op, true)) return false;
    choose_case();
    try {
      choose_free_operands();
      compute_other_operands();
    } catch (const Rejection&) {
      return false;
    }
    const auto results = builder_.try_call(
        operands_,
        [&](const Values& arguments, size_t run) { return call(*eager_, arguments, run); },
        program_.schema.is_mutable());
    return results && insert(*results);
  }

 private:
  // Eager's own faults on empty or odd tensors are for the tests of one op to find.
  bool is_safe(const Values& by_run) const {
    if (entry_.has_kernel) return true;
    const std::vector<Tensor> tensors = tensors_in(by_run);
    return tensors.size() >= by_run.size() &&
           std::all_of(tensors.begin(), tensors.end(), [&](const Tensor& one) {
             return one.numel() > 0 &&
                    (!entry_.is_internal || (one.is_contiguous() && one.dim() > 0));
           });
  }

  void choose_case() {
    const bool keeps_tested_sizes =
        entry_.is_internal && !entry_.has_kernel && !has_tag(program_, at::Tag::pointwise);
    sizes_ = builder_.sizes;
    const int rank = builder_.one_of(std::array{1, 2, 2, 3, 3, 3});
    for (Sizes& sizes : sizes_) {
      const int64_t least = entry_.has_kernel ? 0 : 1;
      sizes = {std::max(sizes.n, least), std::max(sizes.m, least), std::max(sizes.k, least), rank};
      if (keeps_tested_sizes) sizes = kSmall;
    }
    std::vector<Term> terms;
    if (!entry_.terms.empty() && builder_.chance(0.5))
      terms.push_back(builder_.one_of(entry_.terms));
    if (!entry_.free.empty() && builder_.chance(0.95)) {
      anchor_ = builder_.pick(
          [&](const Local& local) { return local.is_tensor() && is_safe(local.by_run); });
    }
    if (anchor_) {
      std::erase_if(terms, [](const Term& term) { return term.axis == "dtype"; });
      if (anchor_->tensor().scalar_type() != at::kFloat) {
        terms.push_back({"dtype", "", dtype_name(anchor_->tensor().scalar_type())});
        if (!named_constant(terms.back().value)) terms.pop_back();
      }
      anchored_ = builder_.chance(0.8) ? entry_.free[0] : builder_.one_of(entry_.free);
      const Node& expression = *program_.spec.values.at(program_.arguments()[anchored_].name());
      for (size_t run = 0; run < sizes_.size() && !keeps_tested_sizes; ++run) {
        sizes_[run] = sizes_for(expression, anchor_->tensor(run).sizes(), sizes_[run]);
      }
    }
    case_ = Case(std::move(terms));
    random_ = Random(builder_.random.next());
  }

  Evaluator evaluator(size_t run, const Variations& variations) const {
    return {program_,
            case_,
            variations,
            {sizes_[run], random_.branch(std::to_string(run)), run},
            builder_.backend};
  }

  // A pointwise op checks what it is given, so it may also be tried on other sizes and dtypes.
  Operand with_earlier_value(const Values& drawn, const Local* preferred) {
    const bool is_loose = has_tag(program_, at::Tag::pointwise) && builder_.chance(0.15);
    const auto fits = [&](const Local& local) {
      return (is_loose ? local.is_tensor() && drawn[0].isTensor()
                       : have_same_sizes(local.by_run, drawn)) &&
             is_safe(local.by_run);
    };
    const Local* local = preferred && fits(*preferred) ? preferred
                         : builder_.chance(0.75)       ? builder_.pick(fits)
                                                       : nullptr;
    return local ? Operand::of(*local) : Operand{drawn};
  }

  void choose_free_operands() {
    std::vector<Evaluator> evaluators;
    for (size_t run = 0; run < sizes_.size(); ++run)
      evaluators.push_back(evaluator(run, every_axis()));
    for (const size_t index : entry_.free) {
      const std::string& name = program_.arguments()[index].name();
      if (!takes_any_values(evaluators[0].site_of(name).expression)) continue;
      const Values drawn = builder_.each_run([&](size_t run) {
        return map_tensors(evaluators[run].value_of(name),
                           [&](const Tensor& one) { return home_of(name).moved_here(one); });
      });
      if (tensors_in(drawn[0]).empty()) continue;
      const Local* preferred = index == anchored_ ? anchor_ : nullptr;
      Operand& operand = operands_[index] = with_earlier_value(drawn, preferred);
      if (operand.earlier || !drawn[0].isList() || builder_.chance(0.15)) continue;
      for (size_t item = 0; item < drawn[0].toListRef().size(); ++item) {
        const Values items =
            builder_.each_run([&](size_t run) { return drawn[run].toListRef()[item]; });
        operand.items.push_back(with_earlier_value(items, item == 0 ? preferred : nullptr));
        for (size_t run = 0; run < drawn.size(); ++run)
          drawn[run].toList().set(item, operand.items.back().by_run[run]);
      }
    }
  }

  const Backend& home_of(const std::string& name) const {
    return program_.spec.on_cpu.count(name) ? backend_for(at::kCPU) : builder_.backend;
  }

  void compute_other_operands() {
    std::vector<bool> is_chosen;
    for (const Operand& operand : operands_) is_chosen.push_back(!operand.by_run.empty());
    for (size_t run = 0; run < sizes_.size(); ++run) {
      Chosen chosen;
      for (size_t i = 0; i < operands_.size(); ++i) {
        if (!is_chosen[i]) continue;
        // Rows compute on the CPU, and what they derive must not be a view of a live value.
        chosen.values[program_.arguments()[i].name()] =
            map_tensors(operands_[i].by_run[run], [](const Tensor& one) {
              return one.is_meta() ? at::empty(one.sizes(), one.scalar_type()).zero_()
                                   : one.to(at::kCPU, false, true);
            });
      }
      Variations variations = every_axis();
      variations.insert(variations.begin(), &chosen);
      Evaluator inputs = evaluator(run, variations);
      Values arguments = inputs.arguments();
      if (program_.functional) {
        const auto functional = functional_executor(program_);
        inputs.add_buffers(arguments, call(*functional, arguments, run), /*keep_sizes=*/false);
      }
      for (size_t i = 0; i < operands_.size(); ++i) {
        if (is_chosen[i]) continue;
        operands_[i].by_run.push_back(arguments[i]);
        operands_[i].is_derived = !program_.arguments()[i].is_out();
      }
    }
  }

  // Inputs on which eager is known to be undefined, or at fault, are never tried.
  void require_defined(const Values& arguments, size_t run) const {
    const Spec& spec = program_.spec;
    if (spec.undefined.empty() && spec.divergences.empty()) return;
    std::vector<Term> terms = case_of_call(program_.schema, arguments, run, nullptr, true).terms();
    terms.insert(terms.end(), case_.terms().begin(), case_.terms().end());
    const Case called(std::move(terms));
    for (const auto& [pattern, reason] : spec.undefined) {
      if (called.matches(pattern)) throw Rejection(reason);
    }
    for (const Divergence& known : spec.divergences) {
      const bool is_eagers = std::any_of(known.kinds.begin(), known.kinds.end(), [](Kind kind) {
        return owner_of(kind) == std::string("eager");
      });
      if (is_eagers && known.devices.count("cpu") && known.covers(called))
        throw Rejection(known.id);
    }
  }

  Values call(Executor& executor, const Values& arguments, size_t run) const {
    require_defined(arguments, run);
    announce(arguments, &program_.schema);
    executor.bind(arguments);
    call_reference([&] { executor.invoke(); });
    return executor.take_results();
  }

  bool insert(const std::vector<Values>& results) {
    const size_t locals_before = builder_.locals.size();
    std::vector<jit::Value*> inputs;
    for (size_t i = 0; i < operands_.size(); ++i) {
      const IValue& first = operands_[i].by_run[0];
      const c10::TypePtr& declared = program_.arguments()[i].type();
      const bool is_steady_in_type =
          have_same_types(operands_[i].by_run, Values(sizes_.size(), first));
      inputs.push_back(builder_.place(operands_[i], is_steady_in_type && !first.isList()
                                                        ? c10::unshapedType(first.type())
                                                        : declared));
      if (!is_steady_in_type) return builder_.locals.resize(locals_before), false;
    }
    const std::vector<jit::Value*> outputs = program_.insert_into(*builder_.graph, inputs);
    jit::Node* node = builder_.graph->insertPoint()->prev();
    // Types choose the overload, and some cannot be chosen.
    const c10::FunctionSchema* resolved = node->maybeSchema();
    if (!resolved || resolved->operator_name() != program_.schema.operator_name()) {
      node->destroy();
      return false;
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      const std::vector<Tensor> tensors = tensors_in(results[i]);
      const bool is_undefined = results[i][0].isTensor() && tensors.size() < results[i].size();
      if (is_exactly_compared(program_.spec, i) && !is_undefined &&
          std::all_of(tensors.begin(), tensors.end(), is_plain)) {
        builder_.locals.push_back({outputs[i], results[i]});
      }
    }
    return true;
  }

  const OpNodes::Entry& entry_;
  const Program& program_;
  GraphBuilder& builder_;
  const std::unique_ptr<Executor> eager_ = reference_executor(program_);
  std::vector<Operand> operands_;
  std::vector<Sizes> sizes_;
  Case case_{kBaseCase};
  Random random_{0};
  const Local* anchor_ = nullptr;  // the earlier tensor that decides sizes and dtype
  size_t anchored_ = 0;            // the argument that it is meant for
};

}  // namespace

OpNodes::OpNodes(const std::vector<std::string>& ops, const Settings& settings)
    : settings_(settings), all_(ops) {
  for (const std::string& op : ops) {
    names_.insert(qualified_name_of(op));
    if (!has_own_kernel(op)) continue;
    with_kernels_.push_back(op);
    if (has_loaded_kernel(op)) with_loaded_kernels_.push_back(op);
  }
}

OpNodes::~OpNodes() = default;

const OpNodes::Entry& OpNodes::entry(const std::string& op) {
  std::unique_ptr<Entry>& entry = entries_[op];
  if (entry) return *entry;
  entry.reset(new Entry{build_spec({op})});
  const Spec& spec = entry->spec;
  if (!spec.only_on.empty() && spec.only_on != settings_.device_type()) return *entry;
  try {
    const Program program = program_of_op(spec);
    // Whatever read the argument afterwards would read values that are not specified.
    if (program.schema.is_mutable() && !is_exactly_compared(spec, 0)) return *entry;
    Settings fixed = settings_;
    fixed.seed = 0;
    for (const std::string& id : dense_variations(program, fixed)) {
      const Term term = Case(id).terms().front();
      const bool is_usual_dtype = term.axis == "dtype" && term.target.empty() &&
                                  (term.value == "float64" || term.value == "int64");
      if (term.axis == "arg" || term.axis == "case" || term.axis == "index" || is_usual_dtype)
        entry->terms.push_back(term);
    }
    // How an intermediate lies in memory is the planner's own affair, and random numbers are handed
    // out in that order.
    const bool sees_memory = spec.sees_memory || has_tag(program, at::Tag::nondeterministic_seeded);
    for (size_t i = 0; i < program.arguments().size(); ++i) {
      if (!sees_memory && takes_any_values(*spec.values.at(program.arguments()[i].name())))
        entry->free.push_back(i);
    }
    entry->has_kernel = has_own_kernel(op);
    entry->is_internal =
        op.starts_with('_') || op.find("backward") != op.npos || !spec.undefined.empty();
    entry->program.emplace(program);
  } catch (const Untestable&) {
  } catch (const Rejection&) {
  }
  return *entry;
}

bool OpNodes::add_to(GraphBuilder& builder) {
  if (all_.empty()) return false;
  const auto* pool = &all_;
  if (builder.chance(kShareWithKernels) && !with_kernels_.empty()) pool = &with_kernels_;
  if (builder.chance(kShareWithLoadedKernels) && !with_loaded_kernels_.empty())
    pool = &with_loaded_kernels_;
  const Entry& drawn = entry(builder.one_of(*pool));
  return drawn.program && OpNode(drawn, builder).add();
}

}  // namespace srgen
