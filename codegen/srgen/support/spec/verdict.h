// What checking one case gives.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "spec/vocabulary.h"

namespace srgen {

struct Finding {
  Kind kind;
  std::string message;
};
using MaybeFinding = std::optional<Finding>;

inline MaybeFinding located(const std::string& place, MaybeFinding finding) {
  if (finding) finding->message = place + ": " + finding->message;
  return finding;
}

// `values` against the functional form is `out_values`.
inline MaybeFinding with_kind_prefix(const char* prefix, MaybeFinding finding) {
  if (finding) finding->kind = kind_named(prefix + std::string(name_of(finding->kind)));
  return finding;
}

// A small program that fails, as text.
struct ReducedProgram {
  std::string source;
  std::string ir;  // set if the source compiles to a graph that does not fail
  std::vector<std::string> arguments;
  std::string runs;   // their encoded inputs, pickled, in hex; empty if one cannot be encoded
  std::string nodes;  // their kinds, sorted
  std::string owner;
};

// A node of a model. What its file does not say is empty.
struct NodePlace {
  std::string op;
  std::string module{};               // as in `encoder.0.dense`
  std::string source{};               // FILE:LINE
  std::string code{};                 // that line
  std::vector<std::string> inputs{};  // each tensor's dtype and shape

  std::string text() const;
};

// By kind of kernel, then by op.
using NodeCounts = std::map<std::string, std::map<std::string, int>>;

// By name: "" if it agrees with eager, and else why it has nothing to say.
using Witnesses = std::map<std::string, std::string>;
inline constexpr char kDisagrees[] = "it disagrees";

// How a rejection starts if eager has an answer, but the runtime cannot be asked.
inline constexpr char kUnexportable[] = "it cannot be exported";

struct Verdict {
  enum State {
    kPassed,
    kFailed,
    kRejected,  // see errors.h for these five
    kUntestable,
    kBadTerm,
    kBadSource,
    kDeclined,
  };

  State state = kPassed;
  std::string message{};
  Kind kind{};  // of a failure
  std::string inputs{};
  std::string kernel{};
  std::string divergence{};  // the known one that explains a failure
  std::set<size_t> met{};    // the positions of the subject's known divergences that showed
  std::vector<std::string> causes{};  // of a model's failure: each known fault that it meets
  std::string unimplemented{};        // torch's message, where the device lacks a kernel
  std::string allowance{};            // why values past the usual tolerance passed
  Witnesses witnesses{};
  std::optional<ReducedProgram> reduced{};
  std::string repeats{};  // in place of `reduced`: the `nodes` of an earlier one that it is like
  std::vector<std::string> steered{};  // the known faults that were cut out of a drawn program
  std::optional<NodePlace> node{};     // the first wrong one, or one that is refused
  std::vector<uintptr_t> stack{};      // of a crash or a hang; it stays in the worker's parent

  bool fails_with(Kind wanted) const { return state == kFailed && kind == wanted; }
  bool blames_the_runtime() const {
    return state == kFailed && owner_of(kind) == std::string("runtime");
  }
};

}  // namespace srgen
