// When a failure is worth another process.
#pragma once

#include "runner/worker.h"

namespace srgen {

// If the worker dies of it, the answer still has the inputs.
Answer ask(Worker& worker, const Request& request);
// For a case that may damage its process: a failure stands only if a new process has it too,
// and no later case meets what it left behind.
Verdict check_with_care(Worker& worker, const std::string& case_id);
// What more the engine can say of a graph's failure.
Verdict triage(Worker& worker, const std::string& case_id, const Verdict& failure);

}  // namespace srgen
