// What the test and benchmark binaries both do first.
#pragma once

#include <fstream>

#include "runner/subject_test.h"

namespace srgen {

struct Startup {
  TestOptions options;
  std::vector<Request> selections;  // what the flags ask for
  std::ofstream results;            // for the harness; closed if nobody asked
  std::ifstream requests;           // from the harness; closed if a person or CTest runs the binary
  std::string verdicts;             // a folder, for CTest
  bool every_case = false;
  int threads = 1;
};

// Reads srgen's flags, loads libraries and tries the device. On an error it exits with status 2.
Startup start_up(int argc, char** argv);
// Those of the requests if there are any, else those of the flags. It exits likewise.
std::vector<Request> all_selections(Startup& startup);

}  // namespace srgen
