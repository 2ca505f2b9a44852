// What the test and benchmark binaries both do first.
#pragma once

#include <fstream>

#include "runner/op_test.h"

namespace srgen {

// An op, and one of its cases or "" for all.
struct Selection {
  std::string op;
  std::string only_case;
};

struct Startup {
  TestOptions options;
  std::vector<Selection> selections;
  std::ofstream results;   // for the harness; closed if nobody asked
  std::ifstream requests;  // from the fuzzer; closed in a test run
  bool every_case = false;
  int threads = 1;
};

// Reads srgen's flags, loads libraries and tries the device. On a fault it exits with status 2.
Startup start_up(int argc, char** argv);

}  // namespace srgen
