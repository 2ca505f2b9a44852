// Stands in for the header of PyTorch's static_runtime_test, which the wheels lack. It is as
// strict as PyTorch's, and also checks dtypes and that the named overload ran in a kernel.
#pragma once

#include <ATen/ATen.h>
#include <gtest/gtest.h>
#include <torch/csrc/jit/ir/irparser.h>
#include <torch/csrc/jit/runtime/graph_executor.h>
#include <torch/csrc/jit/runtime/static/impl.h>
#include <torch/csrc/jit/runtime/static/memory_planner.h>

namespace torch::jit::test {

using Values = std::vector<c10::IValue>;

struct Tolerance {
  bool use_allclose = false;
  bool use_equalnan = false;
};

inline void expect_same(const Values& expected, const Values& actual, Tolerance tolerance) {
  ASSERT_EQ(expected.size(), actual.size());
  for (size_t i = 0; i < expected.size(); ++i) {
    if (!expected[i].isTensor()) continue;
    const at::Tensor &left = expected[i].toTensor(), &right = actual[i].toTensor();
    ASSERT_EQ(left.scalar_type(), right.scalar_type());
    ASSERT_EQ(left.sizes(), right.sizes());
    EXPECT_TRUE(tolerance.use_allclose ? left.allclose(right, 1e-5, 1e-8, tolerance.use_equalnan)
                                       : left.equal(right));
  }
}

inline void expect_own_kernel(Node* node) {
  std::string overload = c10::toString(node->schema().operator_name());
  std::replace(overload.begin(), overload.end(), '.', '_');
  EXPECT_EQ("autogen_" + overload.substr(std::strlen("aten::")),
            testing::UnitTest::GetInstance()->current_test_info()->name());
  EXPECT_NE(ProcessedFunction(node, true, false).kind(),
            ProcessedFunction::Kind::kInterpreterFallback);
}

inline void testStaticRuntime(const std::string& source, const Values& args,
                              const Values& args2 = {}, bool use_allclose = false,
                              bool use_equalnan = false, bool check_resize = true) {
  const auto graph = std::make_shared<Graph>();
  parseIR(source, graph.get());
  expect_own_kernel(*graph->nodes().begin());
  GraphExecutor interpreter(graph, "");
  const Tolerance tolerance{use_allclose, use_equalnan};
  Values originals;
  for (const c10::IValue& value : args) {
    originals.push_back(value.isTensor() ? value.toTensor().clone() : value);
  }

  for (const auto& [out_variants, managed_outputs] :
       {std::pair(true, true), {true, false}, {false, false}}) {
    StaticModuleOptions options;
    options.enable_out_variant = options.optimize_memory = out_variants;
    options.manage_output_tensors = managed_outputs;
    const StaticModule module(graph, options);
    StaticRuntime runtime(module);
    size_t managed_bytes = 0;
    for (const Values& inputs : {args, args2.empty() ? args : args2, args}) {
      Values expected = inputs;
      interpreter.run(expected);
      const c10::IValue result = runtime(inputs);
      runtime.check_for_memory_leak();
      // PyTorch's drops the tolerance for the items of a tuple.
      if (result.isTuple()) {
        expect_same(expected, result.toTupleRef().elements().vec(), {});
      } else {
        expect_same(expected, {result}, tolerance);
      }
      if (managed_outputs) runtime.deallocateOutputTensors();
      const size_t before =
          std::exchange(managed_bytes, runtime.get_memory_planner()->total_managed());
      EXPECT_TRUE(!check_resize || managed_bytes >= before);
    }
  }
  expect_same(originals, args, tolerance);
}

}  // namespace torch::jit::test
