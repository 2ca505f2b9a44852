// What ExecuTorch asks of its host: where to log, how to abort, and how many threads to use.
#pragma once

#include <string>

namespace srgen::et {

// It is no std::exception, so that no kernel takes it for one of its own.
struct Abort {};

// After the kernels are loaded, and before any fork.
void install_platform();
void use_threads(int count);

// While it lives, errors are kept and not printed.
class Listener {
 public:
  // With `catches_aborts`, a failed ET_CHECK throws Abort, and spares the process.
  explicit Listener(bool catches_aborts);
  Listener(const Listener&) = delete;
  ~Listener();

  // The first few, on one line.
  std::string errors() const;
};

}  // namespace srgen::et
