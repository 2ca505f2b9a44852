// Custom ops that refuse the default inputs. The stable headers compile in a quarter of the time.
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>

#include <cstdlib>

using torch::headeronly::ScalarType;
using torch::stable::Tensor;

namespace {

// It says nothing of what it wants, and dies of an id that is out of range.
Tensor lookup(Tensor table, Tensor ids) {
  STD_TORCH_CHECK(table.dim() == 2 && table.scalar_type() == ScalarType::Float, "bad table");
  STD_TORCH_CHECK(ids.dim() == 1 && ids.scalar_type() == ScalarType::Long, "bad ids");
  Tensor rows = new_empty(table, {ids.size(0), table.size(1)});
  for (int64_t i = 0; i < ids.size(0); ++i) {
    const int64_t id = ids.const_data_ptr<int64_t>()[i * ids.stride(0)];
    if (id < 0 || id >= table.size(0)) std::abort();
    Tensor row = select(rows, 0, i);
    copy_(row, select(table, 0, id));
  }
  return rows;
}

Tensor half(Tensor x, std::string which) {
  STD_TORCH_CHECK(which == "left" || which == "right", "which must be left or right");
  STD_TORCH_CHECK(x.dim() == 2 && x.size(1) % 2 == 0, "x needs an even number of columns");
  return clone(narrow(x, 1, which == "left" ? 0 : x.size(1) / 2, x.size(1) / 2));
}

Tensor half_backward(Tensor grad, Tensor x, std::string which) {
  return subtract(grad, half(x, which));
}

Tensor licensed(Tensor x) {
  STD_TORCH_CHECK(x.dim() == 2, "x must be a matrix");
  STD_TORCH_CHECK(false, "no licence\n- ops: [\x1b");
  return x;
}

}  // namespace

STABLE_TORCH_LIBRARY(picky, library) {
  library.def("lookup(Tensor table, Tensor ids) -> Tensor");
  library.def("half(Tensor x, str which) -> Tensor");
  library.def("half_backward(Tensor grad, Tensor x, str which) -> Tensor");
  library.def("licensed(Tensor x) -> Tensor");
}

STABLE_TORCH_LIBRARY_IMPL(picky, CPU, library) {
  library.impl("lookup", TORCH_BOX(&lookup));
  library.impl("half", TORCH_BOX(&half));
  library.impl("half_backward", TORCH_BOX(&half_backward));
  library.impl("licensed", TORCH_BOX(&licensed));
}
