#include "script/heap.hpp"

#include <mruby/data.h>
#include <mruby/gc.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace gmr::ruby {
namespace {

// Textures and maps look small to the collector, so allocating this many bytes of them forces a
// full collection.
constexpr std::size_t weight_per_collection = std::size_t{128} << 20;

std::size_t size_of(void* block) {
  if (block == nullptr) return 0;
#if defined(_WIN32)
  return _msize(block);
#elif defined(__APPLE__)
  return malloc_size(block);
#else
  return malloc_usable_size(block);
#endif
}

// The work of a collector step, as a percentage of the allocations since the last. New natives
// start out marked, so a fixed rate could fall behind for ever. This one rises as the heap grows.
int step_ratio(const mrb_gc& gc) {
  constexpr std::size_t usual = 600;
  const std::size_t growth = gc.live / std::max<std::size_t>(gc.live_after_mark, 10'000);
  return static_cast<int>(usual * std::clamp<std::size_t>(growth, 2, 1000) - usual);
}

RBasic* object_at(const void* peer) { return static_cast<RBasic*>(const_cast<void*>(peer)); }

}  // namespace

void* Heap::allocate(mrb_state* /*mrb*/, void* block, std::size_t size, void* heap) {
  Heap& self = *static_cast<Heap*>(heap);
  const std::size_t before = size_of(block);
  if (size == 0) {
    self.bytes_ -= before;
    std::free(block);
    return nullptr;
  }
  if (size > before && (size > self.limit_ || self.bytes_ - before > self.limit_ - size)) {
    return nullptr;
  }
  void* result = block == nullptr ? std::malloc(size) : std::realloc(block, size);
  if (result != nullptr) self.bytes_ += size_of(result) - before;
  return result;
}

void Heap::attach(mrb_state* mrb) {
  static constexpr mrb_data_type roots_type{"roots", nullptr, &trace_roots};
  mrb_ = mrb;
  mrb->gc.pacer = &pace;
  mrb_gc_register(mrb, mrb_obj_value(mrb_data_object_alloc(mrb, nullptr, this, &roots_type)));
}

void Heap::set_stress(Stress stress) {
  stress_ = stress;
  if (stress != Stress::none) mrb_->gc.threshold = 0;
}

void Heap::pace(mrb_state* mrb) {
  Heap& self = of(mrb);
  mrb_gc& gc = mrb->gc;
  const auto started = std::chrono::steady_clock::now();
  if (self.stress_ == Stress::full) {
    mrb_full_gc(mrb);
    gc.threshold = gc.live + gc.live / 256;
  } else {
    gc.step_ratio = self.stress_ == Stress::steps ? 100 : step_ratio(gc);
    mrb_incremental_gc(mrb);
    if (self.stress_ == Stress::steps) gc.threshold = gc.live + 2;
  }
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
  self.seconds_collecting_ += spent.count();
}

void Heap::add_weight(std::size_t bytes) {
  weight_ += bytes;
  if (weight_ > weight_per_collection) collect();
}

void Heap::collect() {
  weight_ = 0;
  mrb_full_gc(mrb_);
}

std::size_t Heap::trace_managed(mrb_state* mrb, void* managed) {
  Heap& self = of(mrb);
  self.marks_ = 0;
  static_cast<const Managed*>(managed)->trace(self);
  return self.marks_;
}

std::size_t Heap::trace_roots(mrb_state* /*mrb*/, void* heap) {
  Heap& self = *static_cast<Heap*>(heap);
  self.marks_ = 0;
  for (const auto& [root, start, size] : self.roots_) {
    GMR_CHECK(find_untraced_ref(*root, start, size) == nullptr);
    root->trace(self);
  }
  return self.marks_;
}

void Heap::keep(void* peer) {
  if (mrb_->gc.state == MRB_GC_STATE_MARK) mrb_gc_mark(mrb_, object_at(peer));
}

bool Heap::doomed(void* peer) const {
  return mrb_->gc.state == MRB_GC_STATE_SWEEP && mrb_gc_doomed_p(mrb_, object_at(peer));
}

void Heap::mark(const Managed* object) {
  ++marks_;
  if (object != nullptr) mrb_gc_mark(mrb_, object_at(object->peer()));
}

void Heap::mark(const ScriptValue& value) {
  ++marks_;
  mrb_gc_mark(mrb_, object_at(value.identity));
}

void Heap::begin() { mrb_gc_mark_reachable(mrb_, true); }

bool Heap::reaches(const void* peer) {
  mrb_gc_mark_reachable(mrb_, false);
  return peer == nullptr || mrb_gc_marked_p(object_at(peer));
}

bool Heap::reaches(const Managed& object) { return reaches(object.peer()); }
bool Heap::reaches(const ScriptValue& value) { return reaches(value.identity); }

}  // namespace gmr::ruby
