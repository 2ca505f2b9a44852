#include "engine/execute/python_host.h"

#include "engine/inputs/dispatch.h"
#include "spec/errors.h"

namespace srgen {
namespace {

std::optional<c10::OperatorHandle> host_op(const std::string& name) {
  return c10::Dispatcher::singleton().findSchema({"srgen_host::" + name, ""});
}

Values call_in_python(const std::string& call, const c10::FunctionSchema& schema,
                      const IValue& arguments) {
  return ask_host(call, {schema.name(), schema.overload_name(), arguments});
}

void python_meta_kernel(const c10::OperatorHandle& op, jit::Stack* stack) {
  const c10::FunctionSchema& schema = op.schema();
  const IValue arguments = generic_list(jit::pop(*stack, schema.arguments().size()));
  const Values results = as_declared(schema, call_in_python("meta_gap", schema, arguments));
  stack->insert(stack->end(), results.begin(), results.end());
}

class PythonExecutor final : public Executor {
 public:
  PythonExecutor(const Program& program, const std::string& call)
      : schema_(program.schema), call_(call) {}

  void bind(const Values& arguments) override { arguments_ = generic_list(arguments); }

  void invoke() override {
    results_ = call_in_python(call_, schema_, arguments_);
    if (call_ == "functional") kernel_ = jit::pop(results_).toStringRef();
  }

  Values take_results() override { return std::move(results_); }
  // The functional API may hand back copies.
  bool copies(size_t) const override { return true; }
  std::string kernel() const override { return kernel_; }

 private:
  const c10::FunctionSchema& schema_;
  const std::string call_;
  IValue arguments_;
  Values results_;
  std::string kernel_;
};

}  // namespace

bool host_offers(const std::string& question) { return host_op(question).has_value(); }

// An exception would stay pending in Python and fail its next call, so it comes back as text.
Values ask_host(const std::string& question, const Values& arguments) {
  const auto handle = host_op(question);
  if (!handle) throw Untestable("the jagged layout needs Python: run `srgen test --layout jagged`");
  Values stack{generic_list(arguments)};
  handle->callBoxed(stack);
  const auto items = stack.front().toListRef();
  TORCH_CHECK(items.front().isNone(), items.front().toStringRef());
  return items.slice(1).vec();
}

Values as_declared(const c10::FunctionSchema& schema, Values results) {
  for (size_t i = 0; i < results.size(); ++i) {
    const c10::Argument& declared = schema.returns().at(i);
    const bool is_undefined = results[i].isNone() && declared.type()->cast<c10::TensorType>();
    results[i] = is_undefined ? Tensor() : coerce(results[i], declared).value_or(results[i]);
  }
  return results;
}

Tensor jagged_tensor(const Tensor& values, const std::vector<int64_t>& starts,
                     const std::vector<int64_t>& lengths) {
  return ask_host("jagged", {values, starts, lengths}).at(0).toTensor();
}

void unbind_in_python(const Tensor& batch) {
  const auto unbind = c10::Dispatcher::singleton().findSchemaOrThrow("aten::unbind", "int");
  call_in_python("eager", unbind.schema(), generic_list({batch, 0}));
}

std::unique_ptr<Executor> python_eager_executor(const Program& program) {
  return std::make_unique<PythonExecutor>(program, "eager");
}

std::unique_ptr<Executor> python_meta_executor(const Program& program) {
  return host_op("python_meta") ? std::make_unique<PythonExecutor>(program, "python_meta")
                                : nullptr;
}

std::unique_ptr<Executor> python_runtime_executor(const Program& program) {
  return std::make_unique<PythonExecutor>(program, "functional");
}

}  // namespace srgen

// For srgen.runtimes.meta: from now on, the overload's meta kernel is the one that is written in
// Python.
extern "C" void srgen_use_python_meta(const char* name, const char* overload) {
  static auto& handles = *new std::vector<c10::RegistrationHandleRAII>;
  handles.push_back(c10::Dispatcher::singleton().registerImpl(
      {name, overload}, c10::DispatchKey::Meta,
      c10::KernelFunction::makeFromBoxedFunction<srgen::python_meta_kernel>(), {}, {}, "srgen"));
}
