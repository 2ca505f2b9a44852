#include "spec/terms.h"

#include <regex.h>

#include <map>

namespace srgen {
namespace {

struct Grammar {
  std::string form;
  std::vector<std::string> values;
};

std::map<std::string, Grammar>& grammars() {
  static std::map<std::string, Grammar> by_axis;
  return by_axis;
}

bool fits_whole(const std::string& text, const std::string& pattern) {
  static std::map<std::string, regex_t> compiled;
  const auto [entry, is_new] = compiled.try_emplace(pattern);
  if (is_new) regcomp(&entry->second, ("^(" + pattern + ")$").c_str(), REG_EXTENDED | REG_NOSUB);
  return regexec(&entry->second, text.c_str(), 0, nullptr, 0) == 0;
}

std::string pattern_of(std::string form) {
  const auto replace = [&](const std::string& word, const std::string& pattern) {
    for (size_t at = 0; (at = form.find(word, at)) != form.npos; at += pattern.size())
      form.replace(at, word.size(), pattern);
  };
#define SRGEN_TERM_PART(word, pattern) replace(word, pattern);
#include "srgen/vocabulary.def"
  return form;
}

}  // namespace

void declare_axis(const char* name, const char* form, const char* values) {
  grammars()[name] = {form, split(values, ' ')};
}

Term parse_term(const std::string& text) {
  const size_t equals = text.find('=');
  const size_t at = std::min(text.find('@'), equals), dot = std::min(text.find('.'), at);
  const auto found = grammars().find(text.substr(0, dot));
  if (equals == text.npos || found == grammars().end()) {
    std::vector<std::string> axes;
    for (const auto& entry : grammars()) axes.push_back(entry.first);
    throw BadTerm("'" + text + "' is not a case term such as dtype=float64: the axes are " +
                  joined(axes, ", "));
  }
  const auto& [axis, grammar] = *found;
  if (!fits_whole(text.substr(dot, equals - dot), pattern_of(grammar.form)))
    throw BadTerm("in '" + text + "': its form is " + axis + grammar.form + "=VALUE");
  const Term term{axis, dot < at ? text.substr(dot + 1, at - dot - 1) : "", text.substr(equals + 1),
                  at < equals ? std::stoul(text.substr(at + 1)) : 0};
  std::vector<std::string> shown;
  for (const std::string& value : grammar.values) {
    const size_t mark = value.find('~');
    if (mark == value.npos ? term.value == value : fits_whole(term.value, value.substr(mark + 1)))
      return term;
    shown.push_back(mark == value.npos ? value : "a value like " + value.substr(0, mark));
  }
  throw bad_term(term, axis + " takes " + joined(shown, ", "));
}

BadTerm bad_term(const Term& term, const std::string& why) {
  return BadTerm("in '" + term.text() + "': " + why);
}

std::vector<std::string> listed_values(const std::string& axis) {
  std::vector<std::string> values = grammars().at(axis).values;
  std::erase_if(values, [](const std::string& one) { return one.find('~') != std::string::npos; });
  return values;
}

}  // namespace srgen
