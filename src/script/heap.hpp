#pragma once

#include <mruby.h>

#include <unordered_map>
#include <vector>

#include "lifetime/running_things.hpp"
#include "script/block_pool.hpp"

namespace gmr::ruby {

// Forces collections, so that tests meet every moment at which one can come.
enum class Stress : std::uint8_t { none, full, steps };

// The script's memory: its limit, the pace of its collector, and the native side of marking.
// The pace goes by the sizes that were asked for, never by addresses or time, so a replay repeats
// it.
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
  // A native counts for its weight() and a fixed size, from its adoption until it is freed.
  void add_native(const Managed& object) { reweigh(0, native_size + object.weight()); }
  static void free_native(mrb_state* mrb, void* managed);
  void collect();

  // While this exists nothing is collected and nothing is refused, since compiled code has objects
  // in its registers. A step that falls due sets the VM's interrupt flag to `step_due`, and passing
  // the limit asks for a real interrupt.
  class Pause {
   public:
    explicit Pause(Heap& heap) : heap_(heap), arena_(mrb_gc_arena_save(heap.mrb_)) {
      heap.paused_ = true;
    }
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause() {
      heap_.paused_ = false;
      mrb_gc_arena_restore(heap_.mrb_, arena_);
    }
    // Leaves in the arena what has been put there so far.
    void keep_objects() { arena_ = mrb_gc_arena_save(heap_.mrb_); }

   private:
    Heap& heap_;
    int arena_;
  };
  static constexpr int step_due = 2;

  std::size_t bytes() const { return bytes_; }
  std::size_t limit() const { return limit_; }
  void set_limit(std::size_t bytes) { limit_ = bytes; }
  // Counts the times that the collector has begun to sweep.
  std::uint64_t sweeps() const { return sweeps_; }
  // A running total of the time spent in the collector's own steps.
  double seconds_collecting() const { return seconds_collecting_; }

  // Marks what a Managed refers to, and says how many things that was.
  static std::size_t trace_managed(mrb_state* mrb, void* managed);

  void keep(void* peer) override;
  bool doomed(void* peer) const override;
  void reweigh(std::size_t before, std::size_t now) override;
  void mark(const Managed* object) override;
  void mark(const ScriptValue& value) override;
  void begin() override;
  bool reaches(const Managed& object) override;
  bool reaches(const ScriptValue& value) override;

 private:
  static constexpr std::size_t native_size = 256;
  static constexpr std::size_t least_growth = std::size_t{16} << 20;

  static Heap& of(mrb_state* mrb) { return *static_cast<Heap*>(mrb->allocf_ud); }
  static std::size_t trace_roots(mrb_state* mrb, void* heap);
  static void pace(mrb_state* mrb);
  void charge(std::size_t bytes);
  void take_steps();
  static mrb_int identify(mrb_state* mrb, void* object);
  static void before_sweep(mrb_state* mrb);
  bool reaches(const void* peer);

  mrb_state* mrb_ = nullptr;
  BlockPool pool_;
  bool paused_ = false;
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
  std::size_t native_bytes_ = 0;
  // A cycle begins when the two kinds of bytes together pass this.
  std::size_t trigger_ = least_growth;
  // Bytes allocated since the collector's last step, while it had work to do.
  std::size_t debt_ = 0;
  // Counts of objects: as this cycle began, made during its marking, and found alive by the last.
  std::size_t objects_at_start_ = 0;
  std::size_t made_while_marking_ = 0;
  std::size_t survivors_ = 0;
  // Numbers objects in the order that they are asked for their object_id or hash.
  std::unordered_map<const void*, mrb_int> identities_;
  mrb_int last_identity_ = mrb_int{1} << 28;
  std::uint64_t sweeps_ = 0;
  double seconds_collecting_ = 0;
};

}  // namespace gmr::ruby
