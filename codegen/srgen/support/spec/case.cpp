#include "spec/case.h"

#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "spec/errors.h"
#include "spec/terms.h"

namespace srgen {
namespace {

// Exact sizes also answer to the names of the variations that they are examples of.
std::vector<std::string> names_of(Term term) {
  const size_t run = std::exchange(term.run, 0);
  std::vector<std::string> names = {term.text()};
  if (term.axis == "rank") names.push_back("shape=rank" + term.value);
  if (term.axis != "shape" || !std::isdigit(term.value[0])) return names;
  const std::vector<std::string> sizes = split(term.value, 'x');
  names.push_back("shape=rank" + std::to_string(sizes.size()));
  if (std::count(sizes.begin(), sizes.end(), "1") == std::ssize(sizes))
    names.push_back("shape=ones");
  for (size_t i = 0; i < std::min<size_t>(sizes.size(), 3); ++i) {
    if (sizes[sizes.size() - 1 - i] != "0") continue;
    names.push_back(std::string("shape=empty_") + "kmn"[i]);
    if (run > 0) names.push_back(run == 1 ? "shape=empty_first" : "shape=empty_between");
  }
  return names;
}

}  // namespace

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string joined(const std::vector<std::string>& parts, const char* separator) {
  std::string text;
  for (const std::string& part : parts) text += (&part == parts.data() ? "" : separator) + part;
  return text;
}

std::vector<int64_t> split_numbers(const std::string& text, char separator) {
  std::vector<int64_t> numbers;
  for (const std::string& part : split(text, separator)) {
    if (part.empty() || part.size() > 12 || part.find_first_not_of("0123456789") != part.npos) {
      throw BadTerm("'" + text + "' is not whole numbers joined by " + separator);
    }
    numbers.push_back(std::stoll(part));
  }
  return numbers;
}

std::string Term::text() const {
  return axis + (target.empty() ? "" : "." + target) + (run ? "@" + std::to_string(run) : "") +
         "=" + value;
}

Case::Case(const std::string& id) {
  if (id == kBaseCase) return;
  for (const std::string& text : split(id, ',')) terms_.push_back(parse_term(text));
}

std::string Case::text() const {
  std::vector<std::string> texts;
  for (const Term& term : terms_) texts.push_back(term.text());
  return is_base() ? kBaseCase : joined(texts, ",");
}

size_t Case::listed_runs() const {
  size_t last = 0;
  for (const Term& term : terms_) last = std::max(last, term.run);
  return last;
}

Case Case::in_run(size_t run) const {
  std::vector<Term> terms = terms_;
  const auto others = std::stable_partition(terms.begin(), terms.end(),
                                            [&](const Term& term) { return term.run == run; });
  std::for_each(terms.begin(), others, [](Term& term) { term.run = 0; });
  return Case(std::move(terms));
}

std::string Case::tensor_layout() const {
  return !get("nested").empty() ? "nested" : !get(kJagged).empty() ? kJagged : kStrided;
}

std::string tensor_layout_of_pattern(const std::string& pattern) {
  for (const std::string& glob : split(pattern, ',')) {
    if (glob.starts_with("nested=") || glob.starts_with("jagged="))
      return glob.substr(0, glob.find('='));
  }
  return kStrided;
}

bool Case::is_invalid() const {
  return std::ranges::any_of(terms_, [](const Term& term) { return term.axis == kInvalid; });
}

bool is_invalid_pattern(const std::string& pattern) {
  return std::ranges::any_of(split(pattern, ','),
                             [](const std::string& glob) { return glob.starts_with(kInvalid); });
}

const std::string& Case::get(const char* axis, const std::string& target) const {
  static const std::string kAbsent;
  for (const Term& term : terms_) {
    if (term.axis == axis && term.target == target && term.run == 0) return term.value;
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

bool Case::is_one_term(const std::string& glob) const {
  if (terms_.size() > 1 || listed_runs() > 0) return false;
  return fnmatch(glob.c_str(), is_base() ? kBaseCase : terms_[0].text().c_str(), 0) == 0;
}

bool Case::matches(const std::string& pattern) const {
  std::vector<std::string> names;
  if (is_base()) names.push_back(kBaseCase);
  for (const Term& term : terms_) {
    for (std::string& name : names_of(term)) names.push_back(std::move(name));
  }
  const std::vector<std::string> globs = split(pattern, ',');
  return !globs.empty() && std::all_of(globs.begin(), globs.end(), [&](const std::string& glob) {
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
      return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
    });
  });
}

}  // namespace srgen
