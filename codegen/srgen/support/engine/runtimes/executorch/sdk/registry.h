// The kernels that are registered with ExecuTorch.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace srgen::et {

enum class Origin { kShipped, kLoaded };

// Call it once, after the --load libraries. ExecuTorch aborts if a name is registered twice, so its
// own kernels are loaded only if those have brought none.
void open_registry();
// By name, as in `aten::add.out`.
const std::map<std::string, Origin>& registered_kernels();
// As major * 1000 + minor, if its folder says.
std::optional<int> release();

}  // namespace srgen::et
