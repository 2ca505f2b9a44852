// Faults planted around the runtime's real kernels. $SRGEN_FAULT picks the fault, and
// $SRGEN_FAULT_OPS moves it to other ops.
#include <dlfcn.h>
#include <torch/csrc/jit/runtime/static/ops.h>
#include <torch/library.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <mutex>
#include <sstream>
#include <thread>

namespace {

using at::Tensor;
using torch::jit::ProcessedNode;
using torch::jit::SROperator;

// One call of a kernel.
struct Call {
  ProcessedNode& node;
  const SROperator& real_kernel;
  int run;
  Tensor& remembered;  // from one run to the next

  Tensor input(int index = 0) const { return node.Input(index).toTensor(); }
  Tensor& compute() const {
    real_kernel(&node);
    return node.Output(0).toTensor();
  }
  void wrong_if(bool condition) const {
    Tensor& result = compute();
    if (condition) result.fill_(1);
  }
};

struct Fault {
  const char* ops;  // separated by spaces
  std::function<void(const Call&)> kernel;
};

bool is_double(const Call& call) { return call.input().scalar_type() == at::kDouble; }

// A slice of a channels-last tensor is left out, so that one layout alone has this.
bool is_stepped(const Tensor& tensor) {
  return tensor.dim() > 0 && tensor.dim() < 4 && tensor.size(-1) > 1 && tensor.stride(-1) > 1 &&
         !tensor.is_non_overlapping_and_dense();
}

void keep_stale_output(const Call& call) {
  const bool same_shape =
      call.remembered.defined() && call.remembered.sizes() == call.input().sizes();
  Tensor& result = call.compute();
  if (same_shape) result.copy_(call.remembered);
  call.remembered = result.clone();
}

void leave_last_element_unset(const Call& call) {
  const Tensor right = call.input().sin().reshape({-1});
  if (call.node.Output(0).isNone()) call.node.Output(0) = right.new_empty({0});
  const int64_t written = std::max<int64_t>(right.numel() - 1, 0);
  const Tensor result = call.node.Output(0).toTensor().resize_(call.input().sizes());
  result.view({-1}).narrow(0, 0, written).copy_(right.narrow(0, 0, written));
}

void overwrite_earlier_input(const Call& call) {
  call.compute();
  if (call.remembered.defined()) call.remembered.zero_();
  call.remembered = call.input();
}

// It takes a sequence: a strided input that is smaller than the dense one before it.
void fail_after_shrinking(const Call& call) {
  const Tensor before = std::exchange(call.remembered, call.input());
  call.wrong_if(before.defined() && before.is_contiguous() && !call.input().is_contiguous() &&
                call.input().numel() < before.numel());
}

void write_past_the_end(const Call& call) {
  Tensor& result = call.compute();
  if (call.run == 0 && is_double(call) && result.numel() > 0)
    result.data_ptr<double>()[result.numel()] = 1;
}

// These three are the kernels of docs/debugging.md.
void sin_in_halves(const Call& call) {
  Tensor& result = call.compute();
  if (is_double(call)) result.copy_(call.input().to(at::kHalf).sin());
}

void sin_with_a_table(const Call& call) {
  static volatile double floats_table[1];
  volatile double* table = is_double(call) ? nullptr : floats_table;
  table[0] = call.compute().numel();
}

void sin_looking_ahead(const Call& call) {
  const Tensor input = call.input().to(at::kFloat).contiguous();
  const volatile float* data = input.const_data_ptr<float>();
  for (int64_t i = 0; i < input.numel(); ++i) data[i + 1];
  call.compute();
}

// The test compiles that function with -fsanitize=address, which is quicker than all of this file.
void look_ahead_elsewhere(const Call& call) {
  using Sum = float(const float*, long);
  const auto sum = reinterpret_cast<Sum*>(dlsym(RTLD_DEFAULT, "instrumented_sum"));
  const Tensor input = call.input().to(at::kFloat).contiguous();
  sum(input.const_data_ptr<float>(), input.numel() + is_double(call));
  call.compute();
}

int recurse(int depth) { return depth < 0 ? 0 : recurse(depth + 1) + 1; }

void wait_50_microseconds(const Call& call) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(50);
  call.compute();
  while (std::chrono::steady_clock::now() < end) continue;
}

// The file that $SRGEN_TELL names says that the hang has begun.
void hang_and_tell(const Call& call) {
  call.compute();
  if (!is_double(call)) return;
  std::ofstream(std::getenv("SRGEN_TELL")).close();
  std::this_thread::sleep_for(std::chrono::hours(1));
}

// A node after a block leaves a value behind in that block's node.
void leak_into_a_block(const Call& call) {
  static ProcessedNode* in_block = nullptr;
  const Tensor result = call.compute();
  if (call.node.node()->owningBlock()->owningNode()) {
    in_block = &call.node;
  } else if (in_block) {
    std::exchange(in_block, nullptr)->Output(0) = result.clone();
  }
}

// It takes a second runtime of the same module, which calls the same kernel with another node.
void fail_with_two_runtimes(const Call& call) {
  const auto own = reinterpret_cast<int64_t>(&call.node);
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (!call.remembered.defined()) call.remembered = call.input().new_full({}, own, at::kLong);
  if (call.remembered.item<int64_t>() != own) call.remembered.zero_();
  call.wrong_if(call.remembered.item<int64_t>() == 0);
}

bool is_read_twice_by_one_node(const Call& call) {
  const auto& uses = call.node.node()->output()->uses();
  return uses.size() == 2 && uses[0].user == uses[1].user;
}

// These take a graph of several nodes to show.
const torch::jit::Value* operand_of(const Call& call) { return call.node.node()->input(0); }

bool follows_an_op(const Call& call) { return operand_of(call)->node()->kind().is_aten(); }

bool is_in_a_loop(const Call& call) {
  const torch::jit::Node* outer = call.node.node()->owningBlock()->owningNode();
  return outer && outer->kind() == c10::prim::Loop;
}

void harm_a_shared_intermediate(const Call& call) {
  call.compute();
  if (follows_an_op(call) && operand_of(call)->uses().size() > 1 && call.input().is_contiguous()) {
    call.input().zero_();
  }
}

// The right values, with the first dimension innermost.
void transpose_memory(const Call& call) {
  const Tensor right = call.compute().clone();
  if (right.dim() < 2) return;
  call.node.Output(0) = right.transpose(0, -1).contiguous().transpose(0, -1);
}

void fail_on_mixed_widths(const Call& call) {
  std::set<at::ScalarType> widths;
  for (const c10::IValue& index : call.node.Input(1).toListRef()) {
    if (index.isTensor() && index.toTensor().scalar_type() != at::kBool)
      widths.insert(index.toTensor().scalar_type());
  }
  call.wrong_if(widths.size() > 1);
}

void keep_first_dtype(const Call& call) {
  Tensor& result = call.compute();
  if (call.run == 0) call.remembered = result.clone();
  result = result.to(call.remembered.scalar_type());
}

// These hide where a known fault already spoils the result, and nowhere else.
void gross_if(const Call& call, bool condition) {
  Tensor& result = call.compute();
  if (!condition) return;
  result = result.new_full(result.sizes(), result.scalar_type() == at::kBool ? 1 : 42);
  result.view({-1}).narrow(0, 0, result.numel() / 2).zero_();  // all true is a likely answer
}

std::vector<Tensor> tensors_of(const Call& call) {
  std::vector<Tensor> tensors;
  for (uint32_t i = 0; i < call.node.num_inputs(); ++i) {
    call.node.Input(i).visit([&](const c10::IValue& value) {
      if (value.isTensor()) tensors.push_back(value.toTensor());
      return false;
    });
  }
  return tensors;
}

void gross_with_lazy_bits(const Call& call) {
  const auto is_lazy = [](const Tensor& tensor) { return tensor.is_neg() || tensor.is_conj(); };
  gross_if(call, std::ranges::any_of(tensors_of(call), is_lazy));
}

void gross_with_mixed_dtypes(const Call& call) {
  const std::vector<Tensor> tensors = tensors_of(call);
  gross_if(call, tensors.front().dtype() != tensors.back().dtype());
}

void gross_with_ties(const Call& call) {
  const Tensor input = call.input();
  const int64_t dim = call.node.Input(1).isInt() ? call.node.Input(1).toInt() : 0;
  const bool has_ties = input.dim() > 0 && input.numel() > 0 &&
                        input.eq(input.amin(dim, true)).sum(dim).gt(1).any().item<bool>();
  gross_if(call, has_ties && !call.node.Output(0).isNone());
}

void gross_in_half(const Call& call) {
  gross_if(call, call.input().scalar_type() == at::kHalf && !call.node.Output(0).isNone());
}

void double_behind_a_mask(const Call& call) {
  Tensor& result = call.compute();
  if (call.input().lt(-1e30).any().item<bool>()) result.mul_(2);
}

void stretch_before_a_floor(const Call& call) {
  Tensor& result = call.compute();
  const auto& uses = call.node.node()->output()->uses();
  if (uses.size() == 1 && uses[0].user->kind() == c10::aten::floor) result.mul_(1.01);
}

// Each element but the first moves down by an ulp.
void break_ties(const Call& call) {
  const Tensor result = call.compute().view({-1}).slice(0, 1);
  result.copy_(result.nextafter(result.sub(1)));
}

constexpr char kSeveralFamilies[] = "aten::mm aten::index_select aten::cumsum aten::permute";

// From that run on, as when only the first call goes through the op's own checks.
void swallow_errors_from(const Call& call, int run) {
  try {
    call.compute();
  } catch (const c10::Error&) {
    if (call.run < run) throw;
    call.node.Output(0) = call.input().clone();
  }
}

// The run after one that threw is wrong, if that was the given one.
void fail_to_recover_from(const Call& call, int run) {
  if (call.run == run) call.remembered = call.input();
  Tensor& result = call.compute();
  if (call.run == run + 1 && call.remembered.defined()) result = result.add(1);
  call.remembered = Tensor();
}

// As if the first op that a process calls had damaged it for the others.
void fail_after_another_op(const Call& call) {
  static const c10::Symbol first = call.node.node()->kind();
  call.wrong_if(call.node.node()->kind() != first);
}

// It takes an earlier case in the same process.
void fail_in_half_after_double(const Call& call) {
  static bool has_seen_double = false;
  has_seen_double |= is_double(call);
  call.wrong_if(has_seen_double && call.input().scalar_type() == at::kHalf);
}

const std::map<std::string, Fault> kFaults = {
    {"damaged_by_another_case", {"aten::sin", fail_in_half_after_double}},
    {"damaged_by_another_op", {"aten::sin aten::cos", fail_after_another_op}},
    {"after_an_op", {"aten::sin", [](auto& c) { c.wrong_if(follows_an_op(c) && c.run > 0); }}},
    {"in_a_loop", {"aten::cumsum", [](auto& c) { c.wrong_if(is_in_a_loop(c)); }}},
    {"harms_intermediate", {"aten::atan2", harm_a_shared_intermediate}},
    {"crashes_in_a_loop",
     {"aten::sin", [](auto& c) { c.compute(), is_in_a_loop(c) && std::raise(SIGSEGV); }}},
    {"one_ulp_off", {"aten::sin", [](auto& c) { c.compute().mul_(1 + 0x1p-23); }}},
    {"transposes_sin", {"aten::sin", transpose_memory}},
    {"transposes_cumsum", {"aten::cumsum", transpose_memory}},
    {"transposes_mm", {"aten::mm", transpose_memory}},
    {"ignores_format",
     {"aten::ones_like", [](auto& c) { c.node.Output(0) = c.compute().contiguous(); }}},
    {"mixed_widths", {"aten::index", fail_on_mixed_widths}},
    {"accepts", {kSeveralFamilies, [](auto& c) { swallow_errors_from(c, 0); }}},
    {"accepts_later", {kSeveralFamilies, [](auto& c) { swallow_errors_from(c, 1); }}},
    {"no_recovery", {kSeveralFamilies, [](auto& c) { fail_to_recover_from(c, 0); }}},
    {"no_recovery_later", {kSeveralFamilies, [](auto& c) { fail_to_recover_from(c, 2); }}},
    {"keeps_first_dtype", {"aten::to", keep_first_dtype}},
    {"leaks_into_a_block", {"aten::sin", leak_into_a_block}},
    {"two_runtimes", {"aten::sin", fail_with_two_runtimes}},
    {"read_twice", {"aten::sin", [](auto& c) { c.wrong_if(is_read_twice_by_one_node(c)); }}},
    {"observed", {"aten::sin", [](auto& c) { c.wrong_if(at::hasCallbacks()); }}},
    {"no_fast_math",
     {"aten::sin", [](auto& c) { c.wrong_if(!FLAGS_static_runtime_enable_fast_math); }}},
    {"swallows_errors", {"prim::RaiseException", [](auto&) {}}},
    {"always", {"aten::sin", [](auto& c) { c.compute().mul_(2); }}},
    {"ones_in_place", {"aten::sin", [](auto& c) { c.wrong_if(true), c.input().fill_(1); }}},
    {"one_percent", {"aten::sin", [](auto& c) { c.compute().mul_(1.01); }}},
    {"behind_a_mask", {"aten::softmax", double_behind_a_mask}},
    {"before_a_floor", {"aten::exp", stretch_before_a_floor}},
    {"breaks_ties", {"aten::clamp", break_ties}},
    {"gross_with_lazy_bits", {"aten::sin", gross_with_lazy_bits}},
    {"gross_with_mixed_dtypes", {"aten::div aten::clamp aten::stack", gross_with_mixed_dtypes}},
    {"gross_with_ties", {"aten::argmin", gross_with_ties}},
    {"gross_in_half", {"aten::linear", gross_in_half}},
    {"ones", {"aten::sin", [](auto& c) { c.wrong_if(true); }}},
    {"slightly", {"aten::sin", [](auto& c) { c.compute().mul_(1.0001); }}},
    {"fourth_run", {"aten::sin", [](auto& c) { c.wrong_if(c.run == 3); }}},
    {"reused_buffer", {"aten::sin", [](auto& c) { c.wrong_if(!c.node.Output(0).isNone()); }}},
    {"strided", {"aten::sin", [](auto& c) { c.wrong_if(!c.input().is_contiguous()); }}},
    {"offset", {"aten::sin", [](auto& c) { c.wrong_if(c.input().storage_offset() > 0); }}},
    {"float64", {"aten::sin", [](auto& c) { c.wrong_if(is_double(c)); }}},
    {"float64_and_stepped",
     {"aten::sin", [](auto& c) { c.wrong_if(is_double(c) && is_stepped(c.input())); }}},
    {"after_shrinking", {"aten::sin", fail_after_shrinking}},
    {"large", {"aten::sin", [](auto& c) { c.wrong_if(c.input().numel() > 32768); }}},
    {"zero_dim", {"aten::sin", [](auto& c) { c.wrong_if(c.input().dim() == 0); }}},
    {"drops_nan", {"aten::sin", [](auto& c) { c.compute().nan_to_num_(); }}},
    {"wrong_dtype", {"aten::sin", [](auto& c) { c.node.Output(0) = c.compute().to(at::kDouble); }}},
    {"wrong_shape", {"aten::sin", [](auto& c) { c.compute().unsqueeze_(0); }}},
    {"stale", {"aten::sin", keep_stale_output}},
    {"unset", {"aten::sin", leave_last_element_unset}},
    {"changes_input", {"aten::sin", [](auto& c) { c.compute(), c.input().zero_(); }}},
    {"changes_earlier_input", {"aten::sin", overwrite_earlier_input}},
    {"overflow", {"aten::sin", write_past_the_end}},
    {"throws_when_empty", {"aten::sin", [](auto& c) { TORCH_CHECK(c.compute().numel() > 0); }}},
    {"segfault", {"aten::sin", [](auto& c) { c.compute(), is_double(c) && std::raise(SIGSEGV); }}},
    {"abort", {"aten::sin", [](auto& c) { c.compute(), is_double(c) ? std::abort() : void(); }}},
    {"hang",
     {"aten::sin",
      [](auto& c) { std::this_thread::sleep_for(std::chrono::hours(is_double(c))), c.compute(); }}},
    {"too_coarse", {"aten::sin", sin_in_halves}},
    {"null_table", {"aten::sin", sin_with_a_table}},
    {"over_read", {"aten::sin", sin_looking_ahead}},
    {"instrumented_over_read", {"aten::sin", look_ahead_elsewhere}},
    {"recursion", {"aten::sin", [](auto& c) { c.compute(), is_double(c) && recurse(0); }}},
    {"hang_and_tell", {"aten::sin", hang_and_tell}},
    {"twice", {"aten::sin", [](auto& c) { c.compute(), c.compute(); }}},
    {"base_only", {"aten::sin", [](auto& c) { c.wrong_if(c.input().sizes().equals({3, 5, 7})); }}},
    {"slow", {"aten::sin", wait_50_microseconds}},
    {"mended", {"aten::sin", [](auto& c) { c.node.Output(0) = c.input().sin(); }}},
    {"negative_dim", {"aten::cumsum", [](auto& c) { c.wrong_if(c.node.Input(1).toInt() < 0); }}},
    {"second_expanded",
     {"aten::atan2", [](auto& c) { c.wrong_if(c.input(1).dim() && c.input(1).stride(0) == 0); }}},
    {"same_twice", {"aten::atan2", [](auto& c) { c.wrong_if(c.input(0).is_same(c.input(1))); }}},
    {"broadcast",
     {"aten::atan2", [](auto& c) { c.wrong_if(c.input(0).dim() != c.input(1).dim()); }}},
    {"constant",
     {"aten::cumsum",
      [](auto& c) { c.wrong_if(c.node.node()->input(1)->node()->kind() == c10::prim::Constant); }}},
    {"first_component",
     {"aten::select",
      [](auto& c) { c.node.Output(0) = c.input().select(c.node.Input(1).toInt(), 0); }}},
    {"copies_view", {"aten::permute", [](auto& c) { c.node.Output(0) = c.compute().clone(); }}},
};

struct FaultyFunctor : torch::jit::SROperatorFunctor {
  FaultyFunctor(std::shared_ptr<SROperatorFunctor> real, const Fault& fault)
      : real(std::move(real)), fault(fault) {}

  SROperator Generate(torch::jit::Node* node) override {
    const SROperator real_kernel = real->Generate(node);
    if (!real_kernel) return nullptr;
    return [real_kernel, kernel = fault.kernel, run = 0,
            remembered = Tensor()](ProcessedNode* processed) mutable {
      kernel({*processed, real_kernel, run++, remembered});
    };
  }

  std::shared_ptr<SROperatorFunctor> real;
  const Fault& fault;
};

const bool kPlanted = [] {
  const char* name = std::getenv("SRGEN_FAULT");
  if (name == nullptr) return false;
  const Fault& fault = kFaults.at(name);
  const char* other_ops = std::getenv("SRGEN_FAULT_OPS");
  std::istringstream ops(other_ops ? other_ops : fault.ops);
  for (std::string op; ops >> op;) {
    auto* registry = torch::jit::SROperatorRegistry()->Has(op)
                         ? torch::jit::SROperatorRegistry()
                         : torch::jit::SRNativeOperatorRegistry();
    const std::shared_ptr<torch::jit::SROperatorFunctor> real = registry->Create(op);
    registry->Register(
        op, [real, &fault] { return std::make_unique<FaultyFunctor>(real, fault); },
        c10::REGISTRY_PREFERRED);
  }
  return true;
}();

// Ways in which one of eager's out= forms may put the right result into its buffer.
const std::map<std::string, std::function<void(const Tensor&, const Tensor&)>> kBufferFaults = {
    {"clears_gaps",
     [](auto& buffer, auto&) {
       const auto room = static_cast<int64_t>(buffer.storage().nbytes() / buffer.element_size());
       buffer.as_strided({room}, {1}, 0).zero_();
     }},
    {"restrides",
     [](auto& buffer, auto& result) {
       buffer.resize_(result.sizes(), at::MemoryFormat::Contiguous);
     }},
    {"takes_any_dtype", [](auto&, auto&) {}},
};

void faulty_out_form(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const Tensor buffer = torch::jit::pop(*stack).toTensor();
  c10::Dispatcher::singleton().findSchemaOrThrow(op.schema().name().c_str(), "").callBoxed(stack);
  const Tensor result = torch::jit::pop(*stack).toTensor();
  TORCH_CHECK(buffer.is_meta() || buffer.dtype() == result.dtype());
  if (buffer.sizes() != result.sizes()) buffer.resize_(result.sizes());
  kBufferFaults.at(std::getenv("SRGEN_BUFFER_FAULT"))(buffer, result);
  stack->emplace_back(buffer.copy_(result));
}

const auto kFaultyOutForms = [] {
  auto library = std::make_unique<torch::Library>(torch::Library::IMPL, "aten", std::nullopt,
                                                  __FILE__, __LINE__);
  if (std::getenv("SRGEN_BUFFER_FAULT") == nullptr) return library;
  for (const char* op : {"sin.out", "amax.out", "mm.out", "tril.out"}) {
    for (const auto key : {c10::DispatchKey::CPU, c10::DispatchKey::Meta}) {
      library->impl(
          op, torch::dispatch(key, torch::CppFunction::makeFromBoxedFunction<faulty_out_form>()));
    }
  }
  return library;
}();

}  // namespace
