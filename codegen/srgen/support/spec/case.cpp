#include "spec/case.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace srgen {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::vector<int64_t> split_numbers(const std::string& text, char separator) {
  std::vector<int64_t> numbers;
  for (const std::string& part : split(text, separator)) {
    if (part.empty() || part.size() > 12 || part.find_first_not_of("0123456789") != part.npos) {
      throw std::invalid_argument("'" + text + "' is not whole numbers joined by " + separator);
    }
    numbers.push_back(std::stoll(part));
  }
  return numbers;
}

std::string Term::text() const { return axis + (target.empty() ? "" : "." + target) + "=" + value; }

Case::Case(const std::string& id) {
  static const std::set<std::string> kAxes = {"arg",    "broadcast", "case",   "dtype",  "graph",
                                              "index",  "same",      "layout", "length", "shape",
                                              "values", "order",     "step"};
  if (id == kBaseCase) return;
  for (const std::string& text : split(id, ',')) {
    const size_t equals = text.find('=');
    const size_t dot = std::min(text.find('.'), equals);
    if (equals == std::string::npos || equals + 1 == text.size() ||
        !kAxes.count(text.substr(0, dot))) {
      throw std::invalid_argument("'" + text +
                                  "' is not a case term such as dtype=float64 or arg.dim=-1");
    }
    terms_.push_back({text.substr(0, dot),
                      dot < equals ? text.substr(dot + 1, equals - dot - 1) : "",
                      text.substr(equals + 1)});
  }
}

const std::string& Case::get(const char* axis, const std::string& target) const {
  static const std::string kAbsent;
  for (const Term& term : terms_) {
    if (term.axis == axis && term.target == target) return term.value;
  }
  return kAbsent;
}

const std::string& Case::for_argument(const char* axis, const std::string& name) const {
  const std::string& own = get(axis, name);
  return own.empty() ? get(axis) : own;
}

bool Case::has_value(const char* value) const {
  return std::any_of(terms_.begin(), terms_.end(),
                     [&](const Term& term) { return term.value.starts_with(value); });
}

bool Case::matches(const std::string& pattern) const {
  for (const std::string& glob : split(pattern, ',')) {
    const auto fits = [&](const std::string& text) {
      return fnmatch(glob.c_str(), text.c_str(), 0) == 0;
    };
    const bool found = is_base() ? fits(kBaseCase)
                                 : std::any_of(terms_.begin(), terms_.end(),
                                               [&](const Term& term) { return fits(term.text()); });
    if (!found) return false;
  }
  return true;
}

}  // namespace srgen
