// A case and its id: `base`, or terms such as `dtype=float64,layout.other=stepped`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace srgen {

inline constexpr char kBaseCase[] = "base";

struct Term {
  std::string axis;    // dtype, layout, shape, ...
  std::string target;  // an argument's name; empty means all of them
  std::string value;

  std::string text() const;
};

class Case {
 public:
  // Throws std::invalid_argument for an id that is not well formed.
  explicit Case(const std::string& id);

  bool is_base() const { return terms_.empty(); }
  const std::vector<Term>& terms() const { return terms_; }

  // The value of exactly this term, or "".
  const std::string& get(const char* axis, const std::string& target = "") const;
  // The value for one argument, else the one for all, else "".
  const std::string& for_argument(const char* axis, const std::string& name) const;
  bool has_value(const char* value) const;

  // Whether each comma-separated glob of `pattern` fits one of the terms.
  bool matches(const std::string& pattern) const;

 private:
  std::vector<Term> terms_;
};

std::vector<std::string> split(const std::string& text, char separator);
// Throws std::invalid_argument unless every part is a whole number.
std::vector<int64_t> split_numbers(const std::string& text, char separator);

}  // namespace srgen
