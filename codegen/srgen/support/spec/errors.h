// Why a case ends without a comparison. Any other exception is a failure of srgen's own.
#pragma once

#include <stdexcept>
#include <string>

namespace srgen {

// The id is malformed, or names something that the program does not have.
struct BadTerm : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

// A program's source does not compile. harness/programs.py reads the line from the message.
struct BadSource : std::invalid_argument {
  BadSource(int line, const std::string& cause)
      : std::invalid_argument("line " + std::to_string(line) + " does not compile: " + cause),
        cause(cause) {}

  std::string cause;
};

// A row's expression makes no sense, as when it takes the length of a number.
struct BadRow : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

// There is no right answer: the reference refuses these inputs, or they do not exist.
struct Rejection : std::runtime_error {
  // Off the CPU, some of these are the device's fault.
  enum Cause { kNoSuchCase, kRefused, kUnimplemented, kOutOfMemory, kUnrepeatable };

  explicit Rejection(const std::string& why, Cause cause = kNoSuchCase)
      : std::runtime_error(why), cause(cause) {}

  Cause cause;
};

// The runtime has cleanly refused valid inputs, as for a dtype that it does not support.
struct Declined : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The linked torch cannot run this program here at all.
struct Untestable : std::runtime_error {
  explicit Untestable(const std::string& why, std::string unimplemented = "")
      : std::runtime_error(why), unimplemented(std::move(unimplemented)) {}

  std::string unimplemented;  // torch's message, if the device lacks a kernel
};

// The runtime has no way to call the op, though eager's out= form can still be checked.
struct NoGraphReachesIt : Untestable {
  using Untestable::Untestable;
};

}  // namespace srgen
