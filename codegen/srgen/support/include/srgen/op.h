// All that a generated source includes. It must stay free of torch, googletest and the
// larger standard headers: that is what lets a generated file compile in a blink.
#pragma once

#include <initializer_list>

namespace srgen {

struct Node;
struct Spec;

// A table expression. Building one computes nothing: it is evaluated for each run of a case.
class Expr {
 public:
  Expr(bool value);
  Expr(int value);
  Expr(long value);
  Expr(long long value);
  Expr(double value);
  Expr(const char* text);
  explicit Expr(const Node& node) : node_(&node) {}

  Expr operator[](Expr index) const;
  const Node& node() const { return *node_; }

 private:
  const Node* node_;
};

// These follow Python: `/` is true division, and `%` takes the divisor's sign.
Expr operator+(Expr left, Expr right);
Expr operator-(Expr left, Expr right);
Expr operator*(Expr left, Expr right);
Expr operator/(Expr left, Expr right);
Expr operator%(Expr left, Expr right);
Expr operator<(Expr left, Expr right);
Expr operator<=(Expr left, Expr right);
Expr operator>(Expr left, Expr right);
Expr operator>=(Expr left, Expr right);
Expr operator==(Expr left, Expr right);
Expr operator!=(Expr left, Expr right);
Expr operator-(Expr operand);

struct Function {
  const char* name;
  bool is_aten = false;

  Expr call(std::initializer_list<Expr> operands) const;

  template <class... Operands>
  Expr operator()(Operands... operands) const {
    return call({Expr(operands)...});
  }
};

struct OptionalExpr {
  OptionalExpr() = default;
  OptionalExpr(Expr value) : node(&value.node()) {}

  const Node* node = nullptr;
};

// A listed fault of the runtime. Versions are major * 1000 + minor.
struct KnownDivergence {
  const char* id;
  std::initializer_list<const char*> cases;
  std::initializer_list<const char*> kinds;
  const char* message = nullptr;
  std::initializer_list<const char*> devices = {"cpu"};
  int since = 0;
  int before = 1000000;
  bool intermittent = false;
  std::initializer_list<const char*> excepted = {};
  OptionalExpr trigger = {}, gives = {}, cure = {};
  const char* example = "";
  const char* runtime = "static";
  int runtime_since = 0;  // the runtime's own releases, if it has any apart from torch's
  int runtime_before = 1000000;
  const char* kernel = "";
};

// Registers a fault that a graph can meet: at a node of one of these ops, or as a pattern of nodes.
struct KnownInGraphs {
  KnownInGraphs(const KnownDivergence& known, std::initializer_list<const char*> ops);
  KnownInGraphs(const KnownDivergence& known, Expr nodes);
};

#define SRGEN_TYPE_OF_Flag bool
#define SRGEN_TYPE_OF_Text const char*
#define SRGEN_TYPE_OF_Words std::initializer_list<const char*>
#define SRGEN_TYPE_OF_Arguments SRGEN_TYPE_OF_Words
#define SRGEN_DEFAULT_OF_Flag = true
#define SRGEN_DEFAULT_OF_Text
#define SRGEN_DEFAULT_OF_Words
#define SRGEN_DEFAULT_OF_Arguments

// What an input builder says about its op or program.
class Op {
 public:
  explicit Op(Spec& spec) : spec_(spec) {}

  void arg(const char* name, Expr value);
  // An argument that names dimensions of the first tensor; every valid one is tried.
  void dim(const char* name, Expr value);
  // A value that several arguments share.
  void let(const char* name, Expr value);
  // The case `case=<case_name>` replaces an argument or a shared value.
  void in_case(const char* case_name, const char* name, Expr value);
  // The overload whose result this in-place or out= form must reproduce.
  void functional(const char* overload);
  // What eager's result must equal: a list, if there are several results.
  void reference(Expr value);
  // One method for each row key that vocabulary.def declares.
#define SRGEN_ROW_KEY(key, form, rows, allowed) \
  void key(SRGEN_TYPE_OF_##form value SRGEN_DEFAULT_OF_##form);
#include "srgen/vocabulary.def"
  // Cases whose inputs are invalid though eager does not check them.
  void undefined(const char* cases, const char* reason);
  // A witness that has nothing to say of this op.
  void rightly_differs(const char* witness, const char* reason);
  void known(const KnownDivergence& divergence);
  // A case to run besides the variations.
  void regression(const char* case_id);
  // How ragged batches are judged: "components", "reduction" or "selection", by the op itself or
  // by another aten op.
  void nested(const char* reference, const char* dense_op = "");
  // In a ragged case: an argument of each component's call, or of the whole batch's.
  void in_component(const char* name, Expr value);
  void in_batch(const char* name, Expr value);

 private:
  Spec& spec_;
};

struct Registration {
  // A program has no signature.
  Registration(const char* name, const char* signature, void (*build_inputs)(Op&));
};

// The words of the table language. docs/tables.md says what each means.
namespace tables {

extern const Expr n, m, k, shape, None;

Expr arg(const char* name);
Expr constant(const char* name);
Expr keyword(const char* name, Expr value);
Expr unpack(Expr list);

constexpr Function aten(const char* name) { return {name, true}; }

inline constexpr Function rand{"rand"}, randn{"randn"}, uniform{"uniform"}, randint{"randint"},
    mask{"mask"}, invertible{"invertible"}, positive_definite{"positive_definite"},
    generator{"generator"}, out_buffer{"out_buffer"}, choice{"choice"}, fixed{"fixed"}, len{"len"},
    by_run{"by_run"}, tensor{"tensor"}, dict{"dict"}, list{"list"}, slice{"slice"},
    if_else{"if_else"}, floordiv{"//"}, power{"**"};

}  // namespace tables
}  // namespace srgen

// Registers one overload; the block that follows is its input builder.
#define SRGEN_OP(identifier, name, signature)                                         \
  static void inputs_of_##identifier(::srgen::Op& op);                                \
  static const ::srgen::Registration registered_##identifier(name, signature,         \
                                                             inputs_of_##identifier); \
  static void inputs_of_##identifier([[maybe_unused]] ::srgen::Op& op)

// The same for a program row.
#define SRGEN_PROGRAM(identifier, name) SRGEN_OP(program_##identifier, name, nullptr)
