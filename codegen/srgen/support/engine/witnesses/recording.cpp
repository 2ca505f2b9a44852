// An op's file is a sequence of CBOR maps, one for each case. docs/recordings.md has the format.
#include "engine/witnesses/recording.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/checks/soundness.h"
#include "engine/inputs/progress.h"
#include "engine/values/copy.h"
#include "engine/witnesses/weighing.h"

namespace srgen {
namespace {

using Json = nlohmann::json;

constexpr int64_t kMostRecordedElements = 4096;  // of a tensor, or all ops would take gigabytes

std::string file_of(const Spec& spec, const std::string& folder) {
  return folder + "/" + spec.name + ".cbor";
}

class RecordWriter {
 public:
  Json storages = Json::array();

  // Throws Abstention for a value that the format lacks.
  Json written(const IValue& value) {
    if (value.isNone()) return nullptr;
    if (value.isBool()) return value.toBool();
    if (value.isInt()) return value.toInt();
    if (value.isDouble()) return value.toDouble();
    if (value.isString()) return value.toStringRef();
    if (value.isDevice()) return {{"device", value.toDevice().str()}};
    if (value.isComplexDouble())
      return {{"real", value.toComplexDouble().real()}, {"imag", value.toComplexDouble().imag()}};
    if (value.isTensor()) return written_tensor(value.toTensor());
    if (!value.isList()) throw Abstention{"a recording holds no " + value.tagKind()};
    Json items = Json::array();
    for (const IValue& item : value.toListRef()) items.push_back(written(item));
    return items;
  }

 private:
  Json written_tensor(const Tensor& tensor) {
    if (!tensor.defined()) return Json::object();
    if (!is_plain(tensor)) throw Abstention{"a recording holds only dense tensors"};
    const auto [place, is_new] =
        places_.try_emplace(tensor.storage().unsafeGetStorageImpl(), storages.size());
    if (is_new) {
      const Tensor bytes = storage_bytes(tensor).cpu();
      const auto* first = static_cast<const uint8_t*>(bytes.const_data_ptr());
      storages.push_back(Json::binary({first, first + bytes.numel()}));
    }
    return {{"storage", place->second},
            {"dtype", static_cast<int>(tensor.scalar_type())},
            {"sizes", tensor.sizes().vec()},
            {"strides", tensor.strides().vec()},
            {"offset", tensor.storage_offset()},
            {"conj", tensor.is_conj()},
            {"neg", tensor.is_neg()},
            {"on_cpu", tensor.is_cpu()}};
  }

  std::map<const c10::StorageImpl*, size_t> places_;
};

class RecordReader {
 public:
  RecordReader(const Json& storages, const Backend& backend) : backend_(backend) {
    for (const Json& stored : storages) {
      const auto& bytes = stored.get_binary();
      const Tensor& copy = storages_.emplace_back(at::empty({std::ssize(bytes)}, at::kByte));
      std::ranges::copy(bytes, static_cast<uint8_t*>(copy.mutable_data_ptr()));
    }
  }

  IValue read(const Json& json) const {
    if (json.is_null()) return {};
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number_integer()) return json.get<int64_t>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    if (json.is_array()) {
      Values items;
      for (const Json& item : json) items.push_back(read(item));
      return generic_list(items);
    }
    if (json.contains("device")) return c10::Device(json.at("device").get<std::string>());
    if (json.contains("real")) return Complex(json.at("real"), json.at("imag"));
    return json.empty() ? Tensor() : read_tensor(json);
  }

 private:
  Tensor read_tensor(const Json& json) const {
    const int dtype = json.at("dtype");
    TORCH_CHECK(0 <= dtype && dtype < c10::NumScalarTypes, "this torch has no dtype ", dtype);
    const auto ints = [&](const char* key) { return json.at(key).get<std::vector<int64_t>>(); };
    const Tensor tensor =
        at::empty({0}, static_cast<at::ScalarType>(dtype))
            .set_(storages_.at(json.at("storage")).storage(), json.at("offset").get<int64_t>(),
                  ints("sizes"), ints("strides"));
    tensor._set_conj(json.at("conj"));
    tensor._set_neg(json.at("neg"));
    return json.at("on_cpu") ? tensor : backend_.moved_here(tensor);
  }

  const Backend& backend_;
  std::vector<Tensor> storages_;
};

// The first, unless a later one is what the case is about.
size_t run_to_record(const Trial& trial) {
  const bool varies_sizes = !trial.test_case.get("shape").empty() && trial.runs.size() > 1;
  return varies_sizes && largest_tensor(trial.runs[1]) <= kMostRecordedElements;
}

}  // namespace

void record_case(const Trial& trial, const std::string& folder) try {
  if (trial.test_case.is_invalid() || trial.test_case.is_ragged()) return;
  const Run& run = trial.runs[run_to_record(trial)];
  require_no_random_numbers({trial, run, run.reference});
  if (largest_tensor(run) > kMostRecordedElements || !is_repeatable(trial, run)) return;
  RecordWriter writer;
  Json record = {{"case", trial.test_case.text()}, {"inputs", Json::object()}};
  for (size_t i = 0; i < run.inputs.size(); ++i)
    record["inputs"][trial.program.arguments()[i].name()] = writer.written(run.inputs[i]);
  // Only their elements: the memory around them is no result.
  const IValue results =
      map_tensors(generic_list(products_of(trial.program, Run{{}, 0, run.reference})),
                  [](const Tensor& one) { return is_plain(one) ? one.clone() : one; });
  record["results"] = writer.written(results);
  record["storages"] = std::move(writer.storages);
  std::ofstream file(file_of(trial.spec(), folder), std::ios::binary | std::ios::app);
  Json::to_cbor(record, file);
  TORCH_CHECK(file.flush(), "cannot write the recording in ", folder);
} catch (const Abstention& abstention) {
  trial.note_witness("recording", abstention.why);
}

struct Recording::Cases : std::map<std::string, Json> {};

Recording::Recording(const Spec& spec, const std::string& folder) : cases_(new Cases) {
  for (std::ifstream file(file_of(spec, folder), std::ios::binary); file.peek() != EOF;) {
    Json record = Json::from_cbor(file, /*strict=*/false);
    const std::string id = record.at("case");
    (*cases_)[id] = std::move(record);
  }
}

Recording::~Recording() = default;

std::vector<std::string> Recording::case_ids() const {
  std::vector<std::string> ids;
  for (const auto& entry : *cases_) ids.push_back(entry.first);
  return ids;
}

Testimony Recording::replay(const Trial& trial) const try {
  const Program& program = trial.program;
  const auto found = cases_->find(trial.test_case.text());
  if (found == cases_->end()) return {{}, "the recording lacks the case"};
  if (const auto excused = program.spec.rightly_differs.find("recording");
      excused != program.spec.rightly_differs.end()) {
    return {{}, excused->second};
  }
  const Json& record = found->second;
  const RecordReader reader(record.at("storages"), trial.backend);
  Keywords inputs;
  for (const auto& [name, value] : record.at("inputs").items()) inputs[name] = reader.read(value);
  const std::optional<Values> arguments = bind_arguments(program.schema, {}, inputs);
  if (!arguments) return {{}, "it was recorded with other arguments"};

  Trial replayed{program, trial.test_case, trial.backend, {{*arguments}}};
  replayed.objection_to = [](const auto&...) { return ""; };
  Run& run = replayed.runs.front();
  enter(Phase::kReference);
  trial.backend.set_garbage(Garbage::kForReference);
  Testimony testimony;
  try {
    run.reference = reference_executor(program)->observe_as_reference(run, trial.backend);
    const auto recorded = [&](const Values&) {
      return items_of(reader.read(record.at("results")));
    };
    testimony = weigh({replayed, run, run.reference}, Kind::recorded_values, "this build's result",
                      {"the recorded one", recorded, /*takes_other_inputs=*/false});
  } catch (const Rejection& refusal) {
    testimony.finding = {Kind::recorded_refusal,
                         c10::str("this build refuses the recorded inputs: ", refusal.what())};
  }
  if (testimony.finding) testimony.inputs = describe_arguments(program.schema, run.inputs);
  return testimony;
} catch (const Abstention& abstention) {
  return {{}, abstention.why};
}

}  // namespace srgen
