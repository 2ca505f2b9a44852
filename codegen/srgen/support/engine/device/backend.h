// What differs between devices. Only c10's device-generic interfaces are used, so that the
// library builds with no CUDA toolkit.
#pragma once

#include "engine/device/guarded_allocator.h"
#include "engine/values/compare.h"

namespace srgen {

// As it stands, a device whose work is done when the call returns.
class Backend {
 public:
  explicit Backend(c10::Device device) : device_(device) {}
  virtual ~Backend() = default;

  c10::Device device() const { return device_; }
  virtual bool holds_data() const { return true; }
  // For holding its results to the CPU's.
  virtual Tolerance tolerance_against_cpu(at::ScalarType dtype) const;

  // Before any fork, so it must make no context. Throws if torch has no such device.
  virtual void load() const {}
  // Makes the device current. Throws the reason if it cannot be used.
  virtual void open() const {}
  // Waits for queued work, and throws what it raised.
  virtual void synchronize() const {}
  // False after an error that fails every later call in the process, as a device-side assert does.
  bool is_healthy() const;

  // With the offset and the strides that Tensor::to would drop.
  Tensor moved_here(const Tensor& tensor) const;

  // What fresh memory holds, and how many blocks were written to outside their bounds. Both are
  // about the host's memory: a device's kernels call its allocator directly.
  virtual void set_garbage(Garbage garbage) const { set_host_garbage(garbage); }
  virtual int overflows() const { return host_overflows(); }

  virtual bool has_generator() const { return device_.is_cpu(); }
  // The device's own is last, if it has one.
  virtual std::vector<at::Generator> default_generators() const;
  at::Generator seeded_generator(uint64_t seed) const;
  void reseed(uint64_t seed) const;

 private:
  c10::Device device_;
};

// It lives as long as the process.
const Backend& backend_for(c10::Device device);

}  // namespace srgen
