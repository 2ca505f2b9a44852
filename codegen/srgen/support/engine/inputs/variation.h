// The points at which a case changes how inputs are built, in the order in which they come.
#pragma once

#include "engine/inputs/data.h"
#include "engine/inputs/input_spec.h"
#include "spec/case.h"

namespace srgen {

// One argument or shared value, in one run.
struct Site {
  const Case& terms;  // as this run sees them
  const InputSpec& input_spec;
  const std::string& name;
  const Node& expression;

  const std::string& own(const char* axis) const { return terms.get(axis, name); }
  const std::string& own_or_common(const char* axis) const {
    return terms.for_argument(axis, name);
  }
};

// One call of randn, randint or the like that is not `fixed`.
struct DrawStyle {
  bool is_indices = false;
  int position = 0;  // among the argument's draws of data
  at::ScalarType usual_dtype = at::kFloat;

  std::optional<at::ScalarType> dtype{};
  ValuePattern pattern{};   // for free data
  bool is_extreme = false;  // likewise
};

// The tensor that an out= form gets in place of `out_buffer()`. It starts as the result's like.
struct BufferStyle {
  int position = 0;  // in a list of buffers
  at::ScalarType dtype;
  std::vector<int64_t> sizes;
  bool keeps_sizes = false;  // or is resized to zero
};

class Variation {
 public:
  using Evaluate = std::function<IValue(const Node&)>;

  virtual ~Variation() = default;

  // Another expression than the row's usual one.
  virtual const Node* expression(const Case&, const InputSpec&, const std::string& /*name*/) const {
    return nullptr;
  }
  // A value in place of the expression's.
  virtual std::optional<IValue> substitute(const Site&, const Evaluate&) const { return {}; }
  virtual void style_draw(const Site&, DrawStyle&) const {}
  // These two drop values, so the arguments that depend on this one see their result.
  virtual void resize(const Site&, IValue&) const {}
  virtual void thin_out(const Site&, IValue&) const {}
  // Once the functional form's result is known. The last two then see the buffers too.
  virtual void style_buffer(const Site&, BufferStyle&) const {}
  // The same values elsewhere in memory, before they are moved to the device.
  virtual void lay_out(const Site&, Tensor&) const {}
  // What spans several arguments.
  virtual void finish(const Case&, const InputSpec&, Values& /*arguments*/) const {}
};

using Variations = std::vector<const Variation*>;

// Whether any values at all, in any arrangement, are valid for this expression.
bool is_free_data(const Node& expression);

}  // namespace srgen
