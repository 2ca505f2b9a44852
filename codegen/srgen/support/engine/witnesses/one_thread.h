#pragma once

#include "engine/values/torch.h"

namespace srgen {

// While it lives, eager runs on one thread.
class OneThread {
 public:
  OneThread() { at::set_num_threads(1); }
  ~OneThread() { at::set_num_threads(threads_); }
  OneThread(const OneThread&) = delete;

 private:
  const int threads_ = at::get_num_threads();
};

}  // namespace srgen
