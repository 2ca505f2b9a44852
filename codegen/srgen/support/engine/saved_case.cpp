#include "engine/saved_case.h"

#include <torch/csrc/jit/serialization/pickle.h>

#include <fstream>

#include "engine/checks/check.h"
#include "engine/execute/runtime.h"
#include "engine/values/encoder.h"

namespace srgen {
namespace {

IValue tuple_of(Values items) { return c10::ivalue::Tuple::create(std::move(items)); }

IValue names_in(const c10::FunctionSchema& schema) {
  Values names;
  for (const c10::Argument& argument : schema.arguments()) names.push_back(argument.name());
  return tuple_of(names);
}

IValue tolerances_of(const Backend& device) {
  Values tolerances;
  for (const at::ScalarType dtype : {at::kHalf, at::kBFloat16, at::kFloat, at::kDouble}) {
    const Tolerance tolerance = device.tolerance_against_cpu(dtype);
    tolerances.push_back(tuple_of({python_name_of(dtype), tolerance.relative, tolerance.absolute}));
  }
  return tuple_of(tolerances);
}

IValue saved_run(const Trial& trial, const Run& run, Encoder& encoder) {
  const auto if_any = [&](const std::optional<Values>& values) {
    return values ? encoder.encode_each(*values) : IValue();
  };
  return tuple_of({std::to_string(run.seed), encoder.encode_each(run.inputs), run.reference.raised,
                   !run.resize_error.empty(), if_any(row_reference_values(trial, run)),
                   if_any(run.by_component)});
}

void write_fields(Values fields, const std::string& path) {
  const std::vector<char> bytes = jit::pickle_save(tuple_of(std::move(fields)));
  std::ofstream file(path, std::ios::binary);
  TORCH_CHECK(file.write(bytes.data(), std::ssize(bytes)).flush(), "cannot write ", path);
}

}  // namespace

void save_case(const Trial& trial, const Backend& device, const std::string& path) {
  const Program& program = trial.program;
  Encoder encoder;
  Values runs;
  for (const Run& run : trial.runs) runs.push_back(saved_run(trial, run, encoder));
  Values fields = {c10::toString(program.schema.operator_name()),
                   names_in(program.op ? program.op->schema() : program.schema), tuple_of(runs),
                   false, tolerances_of(device)};
  try {
    std::ranges::copy(runtime_under_test().fields_to_save(trial), std::back_inserter(fields));
  } catch (const Untestable&) {
    if (!program.functional) throw;  // else eager's out= form is all that is checked
  }
  write_fields(fields, path);
}

void save_fatal_call(const Program& program, const ReplayEnd& call, const std::string& path) {
  const c10::FunctionSchema& schema = call.callee  ? *call.callee
                                      : program.op ? program.op->schema()
                                                   : program.schema;
  const IValue run = tuple_of({"0", Encoder().encode_each(call.arguments)});
  Values fields = {c10::toString(schema.operator_name()), names_in(schema), tuple_of({run}), true};
  if (program.graph && !call.callee) {
    const std::string graph = program.graph->toString(/*print_source_locations=*/false);
    fields.insert(fields.end(), {tuple_of({}), tuple_of({graph, graph, graph})});
  }
  write_fields(fields, path);
}

}  // namespace srgen
