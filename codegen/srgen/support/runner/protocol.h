// Each message is one line of JSON. srgen/harness/protocol.py is the other side.
#pragma once

#include "engine/operators.h"
#include "runner/messages.h"
#include "spec/runtime_description.h"

namespace srgen {

std::string line_of(const Request& request);
std::string line_of(const Answer& answer);
std::string line_of(const RegisteredOperator& op, bool is_from_a_library);
std::string line_of(const RuntimeKernel& kernel);
// Unless every case is wanted, a pass is listed only if it needed the allowance for rounding.
std::string line_of(const TestResult& result, bool every_case);
// For a request that could not be served.
std::string error_line(const std::string& message);

// These throw if the line is something else.
Request request_from(const std::string& line);
Answer answer_from(const std::string& line);

}  // namespace srgen
