#include "runner/printable.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <nlohmann/json.hpp>

namespace srgen {
namespace {

std::string as_valid_utf8(const std::string& text) {
  using nlohmann::json;
  return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

bool is_unprintable(unsigned code) {
  const auto within = [&](unsigned first, unsigned last) { return first <= code && code <= last; };
  const bool turns_the_text_round = within(0x202a, 0x202e) || within(0x2066, 0x2069);
  return within(0, 8) || within(0xb, 0x1f) || within(0x7f, 0x9f) || turns_the_text_round ||
         within(0xfffe, 0xffff);
}

}  // namespace

std::string printable(const std::string& text) {
  const std::string valid = as_valid_utf8(text);
  std::string shown;
  for (size_t at = 0, length = 0; at < valid.size(); at += length) {
    const unsigned char lead = valid[at];
    const int marks = std::countl_one(lead);
    length = std::max(marks, 1);
    unsigned code = lead & (0x7f >> marks);
    for (size_t i = 1; i < length; ++i) code = code << 6 | (valid[at + i] & 0x3f);
    if (is_unprintable(code)) {
      char spelled[16];
      std::snprintf(spelled, sizeof spelled, code < 0x100 ? "\\x%02x" : "\\u%04x", code);
      shown += spelled;
    } else {
      shown.append(valid, at, length);
    }
  }
  return shown;
}

}  // namespace srgen
