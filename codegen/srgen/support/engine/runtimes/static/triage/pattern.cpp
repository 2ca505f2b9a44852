#include "engine/runtimes/static/triage/pattern.h"

#include <fnmatch.h>
#include <torch/csrc/jit/ir/alias_analysis.h>

#include "engine/cases/labels.h"
#include "engine/inputs/evaluator.h"
#include "engine/program/graphs.h"
#include "engine/runtimes/static/kernels.h"

namespace srgen {
namespace {

// Each step calls `then` for every way in which it fits, until one leads to a whole match.
using Then = std::function<bool()>;

bool fits_glob(const Node& glob, const std::string& text) {
  const std::vector<const Node*> globs = glob.calls("list") ? glob.operands : std::vector{&glob};
  return std::any_of(globs.begin(), globs.end(), [&](const Node* one) {
    return fnmatch(std::get<std::string>(one->literal).c_str(), text.c_str(), 0) == 0;
  });
}

// A constant, or a list that is built of constants.
std::optional<IValue> constant_of(const jit::Value* value) {
  if (value->node()->kind() != c10::prim::ListConstruct) return jit::toIValue(value);
  Values items;
  for (const jit::Value* item : value->node()->inputs()) {
    const auto constant = jit::toIValue(item);
    if (!constant) return {};
    items.push_back(*constant);
  }
  return generic_list(items);
}

std::optional<IValue> spelled(const Node& pattern) {
  if (pattern.kind == Node::Kind::kLiteral) return literal_value(pattern.literal);
  Values items;
  for (const Node* item : pattern.operands) items.push_back(spelled(*item).value());
  return generic_list(items);
}

}  // namespace

class PatternFinder::Matcher {
 public:
  Matcher(std::shared_ptr<jit::Graph> graph, HasCase has_case)
      : graph_(std::move(graph)),
        has_case_(std::move(has_case)),
        nodes_(nodes_in(graph_->block())) {
    std::erase_if(nodes_, [](jit::Node* node) { return node->kind() == c10::prim::Constant; });
  }

  std::vector<jit::Node*> find(const Node& pattern) {
    std::vector<jit::Node*> found = nodes_;
    std::erase_if(found, [&](jit::Node* first) {
      return !node_fits(*pattern.operands[0], first, [&] { return rest_fits(pattern, 1); });
    });
    return found;
  }

 private:
  bool rest_fits(const Node& pattern, size_t index) {
    if (index == pattern.operands.size()) return true;
    return std::any_of(nodes_.begin(), nodes_.end(), [&](jit::Node* node) {
      return node_fits(*pattern.operands[index], node,
                       [&] { return rest_fits(pattern, index + 1); });
    });
  }

  bool node_fits(const Node& call, jit::Node* node, const Then& then) {
    if (call.name != "node") {
      const char*& name = names_[node->kind()];
      if (!name) name = node->kind().toUnqualString();
      if (call.name != name) return false;
    }
    return operands_fit(call, 0, node, then);
  }

  bool operands_fit(const Node& call, size_t index, jit::Node* node, const Then& then) {
    if (index == call.operands.size()) return then();
    const Node& operand = *call.operands[index];
    const Then next = [&] { return operands_fit(call, index + 1, node, then); };
    if (operand.kind == Node::Kind::kKeyword) {
      return keyword_fits(operand.name, *operand.operands[0], node, next);
    }
    return index < node->inputs().size() && value_fits(operand, node->input(index), next);
  }

  bool keyword_fits(const std::string& key, const Node& pattern, jit::Node* node,
                    const Then& then) {
    if (key == "named") return fits_glob(pattern, node->kind().toUnqualString()) && then();
    if (key == "case") return has_case(pattern, node) && then();
    if (key == "kernel")
      return node->maybeSchema() && fits_glob(pattern, kernel_of(node, true)) && then();
    if (key == "followed_by") {
      jit::Node* next = node->next();
      while (next->kind() == c10::prim::Constant) next = next->next();
      return node_fits(pattern, next, then);
    }
    if (key == "reads") return some_fit(pattern, node->inputs(), then);
    if (key == "gives") return some_fit(pattern, node->outputs(), then);
    if (key == "inside") {
      jit::Node* outer = node;
      while ((outer = outer->owningBlock()->owningNode())) {
        if (node_fits(pattern, outer, then)) return true;
      }
      return false;
    }
    if (key == "takes" || key == "yields") {
      return std::any_of(node->blocks().begin(), node->blocks().end(), [&](jit::Block* block) {
        return some_fit(pattern, key == "takes" ? block->inputs() : block->outputs(), then);
      });
    }
    const c10::FunctionSchema* schema = node->maybeSchema();
    const auto index = schema ? schema->argumentIndexWithName(key) : std::nullopt;
    return index && value_fits(pattern, node->input(*index), then);
  }

  bool has_case(const Node& globs, jit::Node* node) const {
    if (!globs.calls("list")) return has_case_(node, std::get<std::string>(globs.literal));
    return std::any_of(globs.operands.begin(), globs.operands.end(),
                       [&](const Node* glob) { return has_case(*glob, node); });
  }

  // A list asks for as many values, each at another position.
  bool some_fit(const Node& pattern, c10::ArrayRef<jit::Value*> values, const Then& then) {
    std::vector<bool> is_taken(values.size());
    const std::vector<const Node*> wanted =
        pattern.calls("list") ? pattern.operands : std::vector{&pattern};
    const std::function<bool(size_t)> from = [&](size_t index) {
      if (index == wanted.size()) return then();
      for (size_t i = 0; i < values.size(); ++i) {
        if (is_taken[i]) continue;
        is_taken[i] = true;
        if (value_fits(*wanted[index], values[i], [&] { return from(index + 1); })) return true;
        is_taken[i] = false;
      }
      return false;
    };
    return from(0);
  }

  bool value_fits(const Node& pattern, jit::Value* value, const Then& then) {
    if (pattern.kind == Node::Kind::kReference) return bind(pattern.name, value, then);
    if (pattern.kind == Node::Kind::kLiteral || pattern.calls("list")) {
      const auto constant = constant_of(value);
      return constant && label_of(*constant) == label_of(*spelled(pattern)) && then();
    }
    const std::string& word = pattern.name;
    const auto first_fits = [&](jit::Value* one, const Then& next) {
      return pattern.operands.empty() ? next() : value_fits(*pattern.operands[0], one, next);
    };
    if (word == "either") {
      return std::any_of(pattern.operands.begin(), pattern.operands.end(),
                         [&](const Node* one) { return value_fits(*one, value, then); });
    }
    if (word == "both") {
      return first_fits(value, [&] { return value_fits(*pattern.operands.at(1), value, then); });
    }
    if (word == "other_than") return !first_fits(value, [] { return true; }) && then();
    if (word == "typed")
      return fits_glob(*pattern.operands.at(0), value->type()->annotation_str()) && then();
    if (word == "sharing") {
      const std::vector<jit::Value*> others = sharing_memory_with(value);
      return std::any_of(others.begin(), others.end(),
                         [&](jit::Value* one) { return first_fits(one, then); });
    }
    if (const std::optional<bool> holds = property(word, value))
      return *holds && first_fits(value, then);
    return node_fits(pattern, value->node(), then);
  }

  std::optional<bool> property(const std::string& word, jit::Value* value) {
    if (word == "argument") return value->node() == graph_->param_node();
    if (word == "inner") return value->node()->owningBlock() != graph_->block();
    if (word == "used") return value->hasUses();
    if (word == "written") return aliases().hasWriters(value);
    if (word == "returned") return aliases().mayContainAlias(value, graph_->outputs());
    return {};
  }

  bool bind(const std::string& name, jit::Value* value, const Then& then) {
    if (name == "_") return then();
    const auto [entry, is_new] = bound_.try_emplace(name, value);
    const bool fits = entry->second == value && then();
    if (is_new) bound_.erase(entry);
    return fits;
  }

  // With the value itself, and the containers that hold any of them.
  std::vector<jit::Value*> sharing_memory_with(jit::Value* value) {
    std::vector<jit::Value*> values = graph_->inputs().vec();
    for (jit::Node* node : nodes_in(graph_->block())) {
      values.insert(values.end(), node->outputs().begin(), node->outputs().end());
      for (jit::Block* block : node->blocks())
        values.insert(values.end(), block->inputs().begin(), block->inputs().end());
    }
    std::erase_if(values, [&](jit::Value* one) { return !aliases().mayContainAlias(value, one); });
    return values;
  }

  const jit::AliasDb& aliases() {
    if (!aliases_) aliases_.emplace(graph_);
    return *aliases_;
  }

  const std::shared_ptr<jit::Graph> graph_;
  const HasCase has_case_;
  std::vector<jit::Node*> nodes_;
  std::unordered_map<c10::Symbol, const char*> names_;
  std::map<std::string, jit::Value*> bound_;
  std::optional<jit::AliasDb> aliases_;
};

PatternFinder::PatternFinder(std::shared_ptr<jit::Graph> graph, HasCase has_case)
    : matcher_(std::make_unique<Matcher>(std::move(graph), std::move(has_case))) {}

PatternFinder::~PatternFinder() = default;

std::vector<jit::Node*> PatternFinder::find(const Node& pattern) { return matcher_->find(pattern); }

}  // namespace srgen
