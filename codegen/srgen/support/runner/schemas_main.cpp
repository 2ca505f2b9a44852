// Writes a line to --results for each op of the linked torch and the --load libraries, and then
// one for each kernel that the runtime lists.
#include <set>

#include "runner/protocol.h"
#include "runner/startup.h"

int main(int argc, char** argv) {
  std::set<std::string> torchs_own;
  for (const auto& one : srgen::registered_operators()) torchs_own.insert(one.schema);
  srgen::Startup startup = srgen::start_up(argc, argv);
  for (const auto& one : srgen::registered_operators()) {
    startup.results << srgen::line_of(one, !torchs_own.count(one.schema));
  }
  for (const auto& kernel : srgen::kernels_of_the_runtime())
    startup.results << srgen::line_of(kernel);
  return startup.results.flush() ? 0 : 1;
}
