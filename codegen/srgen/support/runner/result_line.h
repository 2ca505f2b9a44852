// Answers for the harness, each as one line of JSON.
#pragma once

#include "runner/op_test.h"

namespace srgen {

// Passed and rejected cases are only counted, unless `every_case`.
std::string result_line(const OpResult& result, bool every_case);
std::string list_line(const std::vector<std::string>& texts);

}  // namespace srgen
