// A case and its id: `base`, or terms such as `dtype=float64,layout.other=stepped`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace srgen {

inline constexpr char kBaseCase[] = "base";
inline constexpr char kStrided[] = "strided";
inline constexpr char kJagged[] = "jagged";
inline constexpr char kInvalid[] = "invalid";

struct Term {
  std::string axis;    // dtype, layout, shape, ...
  std::string target;  // an argument's name; empty means all of them
  std::string value;
  size_t run = 0;  // `shape@2=3x4` holds in the second run alone; 0 means every run

  std::string text() const;
  // The target without its list position.
  std::string argument() const { return target.substr(0, target.find('.')); }
  // The list position, or "".
  std::string position() const {
    return target.substr(std::min(argument().size() + 1, target.size()));
  }
};

class Case {
 public:
  // Throws BadTerm for an id that is not well formed.
  explicit Case(const std::string& id);
  explicit Case(std::vector<Term> terms) : terms_(std::move(terms)) {}

  std::string text() const;
  bool is_base() const { return terms_.empty(); }
  const std::vector<Term>& terms() const { return terms_; }

  // How many runs the id spells out, or 0.
  size_t listed_runs() const;
  // The case as one run sees it. Runs count from 1.
  Case in_run(size_t run) const;
  // "strided", "nested" or "jagged".
  std::string tensor_layout() const;
  bool is_ragged() const { return tensor_layout() != kStrided; }

  // Whether it breaks an input.
  bool is_invalid() const;

  // The value of exactly this term, or "".
  const std::string& get(const char* axis, const std::string& target = "") const;
  // The value for one argument, else the one for all, else "".
  const std::string& for_argument(const char* axis, const std::string& name) const;
  // Whether a term of any run has a value that starts so.
  bool has_value(const char* value) const;

  // Whether each comma-separated glob of `pattern` fits one of the terms, in any run.
  bool matches(const std::string& pattern) const;
  // Whether the whole id is one term, of every run, that fits `glob` as it is written.
  bool is_one_term(const std::string& glob) const;

 private:
  std::vector<Term> terms_;
};

// The tensor layout whose cases a pattern is about.
std::string tensor_layout_of_pattern(const std::string& pattern);

// Whether a pattern is about cases that break an input.
bool is_invalid_pattern(const std::string& pattern);

std::vector<std::string> split(const std::string& text, char separator);
std::string joined(const std::vector<std::string>& parts, const char* separator);
// Throws BadTerm unless every part is a whole number.
std::vector<int64_t> split_numbers(const std::string& text, char separator);

}  // namespace srgen
