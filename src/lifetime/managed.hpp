#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// How native objects live under the script's garbage collector, without knowing the language.
//
// A Managed object is owned by its one script object, its peer. It keeps another alive by holding
// it in a Ref and naming that in trace(). Objects that die together are destroyed in any order, so
// a destructor never follows a Ref. Whoever holds a plain pointer instead must be told by the
// destructor, and must skip an object that is doomed().

namespace gmr {

class Managed;

// Any script value, kept but not looked into. Its holder names it in trace().
struct ScriptValue {
  std::array<std::uint64_t, 2> bits{};  // all zero is nil
  const void* identity = nullptr;       // null for numbers, symbols and other plain values

  explicit operator bool() const { return bits[0] != 0 || bits[1] != 0; }
};

class Tracer {
 public:
  virtual void mark(const Managed* object) = 0;
  virtual void mark(const ScriptValue& value) = 0;

 protected:
  ~Tracer() = default;
};

// Something that keeps managed objects alive.
class Traceable {
 public:
  Traceable() = default;
  Traceable(const Traceable&) = delete;
  Traceable& operator=(const Traceable&) = delete;
  virtual ~Traceable() = default;

  virtual void trace(Tracer& /*tracer*/) const {}
};

class Collector {
 public:
  virtual void keep(void* peer) = 0;
  virtual bool doomed(void* peer) const = 0;
  virtual void reweigh(std::size_t before, std::size_t now) = 0;

 protected:
  ~Collector() = default;
};

class Managed : public Traceable {
 public:
  void* peer() const { return peer_; }
  void set_peer(void* peer, Collector& collector) {
    peer_ = peer;
    collector_ = &collector;
    referenced();
  }

  // The write barrier: an incremental collection could otherwise miss a new reference.
  void referenced() const {
    if (collector_ != nullptr) collector_->keep(peer_);
  }
  // True between being found unreachable and being destroyed. What it refers to may be gone.
  bool doomed() const { return collector_ != nullptr && collector_->doomed(peer_); }

  // Bytes held outside the script's heap, if they are many. They bring the next collection nearer.
  virtual std::size_t weight() const { return 0; }

 protected:
  // Call it after each change of weight().
  void weight_changed(std::size_t before) const {
    if (collector_ != nullptr) collector_->reweigh(before, weight());
  }

 private:
  void* peer_ = nullptr;
  Collector* collector_ = nullptr;
};

// With self-checks on, a Ref carries a tag by which find_untraced_ref finds it inside its holder.
struct RefTag {
#ifndef NDEBUG
  RefTag() = default;
  RefTag(const RefTag&) = delete;
  RefTag& operator=(const RefTag&) = delete;
  ~RefTag() { tag = 0; }

  static std::uintptr_t for_address(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address) ^ 0x52656621;
  }
  volatile std::uintptr_t tag = for_address(this);
  const Managed* tagged = nullptr;
#endif
};

// The target of a Ref among the `size` bytes at `start` that `holder.trace` does not mark, or null.
// It finds nothing in a release build, and does not see a Ref in a container.
const Managed* find_untraced_ref(const Traceable& holder, const void* start, std::size_t size);

// A pointer that keeps its target alive, provided that its holder traces it.
template <class T>
class Ref : RefTag {
 public:
  Ref() = default;
  Ref(T* target) : target_(target) {
    if (target != nullptr) target->referenced();
#ifndef NDEBUG
    tagged = target;
#endif
  }
  Ref(const Ref& other) : Ref(other.target_) {}
  Ref& operator=(Ref other) {
    target_ = other.target_;
#ifndef NDEBUG
    tagged = other.tagged;
#endif
    return *this;
  }
  ~Ref() = default;

  T* get() const { return target_; }
  operator T*() const { return target_; }
  T* operator->() const { return target_; }
  T& operator*() const { return *target_; }

 private:
  T* target_ = nullptr;
};

}  // namespace gmr
