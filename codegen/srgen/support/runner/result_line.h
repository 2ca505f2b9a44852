// An op's result as one line of JSON, for the harness.
#pragma once

#include "runner/op_test.h"

namespace srgen {

// Passed and rejected cases are only counted, unless `every_case`.
std::string result_line(const OpResult& result, bool every_case);

}  // namespace srgen
