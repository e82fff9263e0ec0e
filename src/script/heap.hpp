#pragma once

#include <mruby.h>

#include <vector>

#include "lifetime/running_things.hpp"

namespace gmr::ruby {

// Forces collections, so that tests meet every moment at which one can come.
enum class Stress : std::uint8_t { none, full, steps };

// The script's memory: its limit, the pace of its collector, and the native side of marking.
class Heap final : public Collector, public Reachability {
 public:
  static constexpr std::size_t default_limit = std::size_t{1} << 30;

  // The allocator to open a state with. Its user data is the Heap.
  static void* allocate(mrb_state* mrb, void* block, std::size_t size, void* heap);
  void attach(mrb_state* mrb);
  void set_stress(Stress stress);

  // `root` keeps alive what it traces, and must outlive the last collection. It lies in the `size`
  // bytes at `start`.
  void add_root(const Traceable& root, const void* start, std::size_t size) {
    roots_.push_back({&root, start, size});
  }
  void add_weight(std::size_t bytes);
  void collect();

  std::size_t bytes() const { return bytes_; }
  std::size_t limit() const { return limit_; }
  void set_limit(std::size_t bytes) { limit_ = bytes; }
  // A running total of the time spent in the collector's own steps.
  double seconds_collecting() const { return seconds_collecting_; }

  // Marks what a Managed refers to, and says how many things that was.
  static std::size_t trace_managed(mrb_state* mrb, void* managed);

  void keep(void* peer) override;
  bool doomed(void* peer) const override;
  void mark(const Managed* object) override;
  void mark(const ScriptValue& value) override;
  void begin() override;
  bool reaches(const Managed& object) override;
  bool reaches(const ScriptValue& value) override;

 private:
  static Heap& of(mrb_state* mrb) { return *static_cast<Heap*>(mrb->allocf_ud); }
  static std::size_t trace_roots(mrb_state* mrb, void* heap);
  static void pace(mrb_state* mrb);
  bool reaches(const void* peer);

  mrb_state* mrb_ = nullptr;
  struct Root {
    const Traceable* object;
    const void* start;
    std::size_t size;
  };
  std::vector<Root> roots_;
  Stress stress_ = Stress::none;
  std::size_t marks_ = 0;
  std::size_t bytes_ = 0;
  std::size_t limit_ = default_limit;
  std::size_t weight_ = 0;
  double seconds_collecting_ = 0;
};

}  // namespace gmr::ruby
