// Others' text, made fit for a terminal and for googletest's XML. Python's is srgen/printable.py.
#pragma once

#include <string>

namespace srgen {

// Valid UTF-8, with each control character but the line feed and the tab spelled out, as `\x1b`.
std::string printable(const std::string& text);

}  // namespace srgen
