#include "engine/python_host.h"

#include "engine/subject.h"
#include "engine/values.h"

namespace srgen {
namespace {

IValue call_host(const std::string& name, Values stack) {
  const auto handle = c10::Dispatcher::singleton().findSchema({"srgen_host::" + name, ""});
  if (!handle) throw Untestable("the jagged layout needs Python: run `srgen test --layout jagged`");
  handle->callBoxed(stack);
  return stack.front();
}

// An exception would stay pending in Python and fail its next call, so it comes back as text.
Values call_op(const char* how, const c10::FunctionSchema& schema, const Values& arguments) {
  const IValue answer =
      call_host(how, {schema.name(), schema.overload_name(), generic_list(arguments)});
  const auto items = answer.toListRef();
  TORCH_CHECK(items.front().isNone(), items.front().toStringRef());
  return items.slice(1).vec();
}

}  // namespace

Tensor jagged_tensor(const Tensor& values, const std::vector<int64_t>& starts,
                     const std::vector<int64_t>& lengths) {
  return call_host("jagged", {values, starts, lengths}).toTensor();
}

Values call_eager_from_python(const c10::FunctionSchema& schema, const Values& arguments) {
  return call_op("eager", schema, arguments);
}

Values call_functional_api(const c10::FunctionSchema& schema, const Values& arguments,
                           std::string& kernel) {
  Values results = call_op("functional", schema, arguments);
  kernel = results.back().toStringRef();
  results.pop_back();
  return results;
}

}  // namespace srgen
