// What holds for every case of a process.
#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace srgen {

struct Settings {
  uint64_t seed = 0;
  std::string device = "cpu";
  std::string layout = "strided";       // or "nested", or "jagged"
  size_t max_bytes = size_t{64} << 20;  // of one tensor on the CPU
  bool requires_effect = false;         // of each term, for a case to pass
  bool use_known = true;
  bool hears_witnesses = false;
  bool forks = true;         // else a crash or a hang is the process's own, as a debugger needs
  bool pads_tensors = true;  // else a memory checker sees where each one ends
  std::string record_in{}, replay_from{};  // folders, with a file for each op
  std::string model{}, model_inputs{};     // files; then the one subject is that model
  std::set<std::string> accepted{};        // the known faults that do not fail a model

  std::string device_type() const { return device.substr(0, device.find(':')); }
  // A context is slow to make, and does not survive a fork.
  bool has_context() const { return device != "cpu" && device != "meta"; }
};

}  // namespace srgen
