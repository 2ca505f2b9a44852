#include "runner/schemas.h"

#include <set>

#include "runner/protocol.h"
#include "runner/startup.h"

namespace {

std::set<std::string> torchs_own;

}  // namespace

void srgen_note_torchs_ops() {
  for (const auto& one : srgen::registered_operators()) torchs_own.insert(one.schema);
}

int srgen_list_schemas(int argc, char** argv) {
  srgen::Startup startup = srgen::start_up(argc, argv);
  for (const auto& one : srgen::registered_operators()) {
    startup.results << srgen::line_of(one, !torchs_own.count(one.schema));
  }
  for (const auto& kernel : srgen::kernels_of_the_runtime())
    startup.results << srgen::line_of(kernel);
  return startup.results.flush() ? 0 : 1;
}
