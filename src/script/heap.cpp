#include "script/heap.hpp"

#include <mruby/data.h>
#include <mruby/gc.h>
#include <mruby/proc.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace gmr::ruby {
namespace {

// This much allocation earns the collector one step, as 1,024 objects do.
constexpr std::size_t bytes_per_step = std::size_t{256} << 10;

// Marking the library alone takes as long as making a few thousand objects.
constexpr std::size_t least_new_objects = 12'000;

// The work of a collector step, as a percentage of the allocations since the last. New natives
// start out marked, so a fixed rate could fall behind for ever. This one rises as the heap grows.
int step_ratio(const mrb_gc& gc, std::size_t survivors) {
  constexpr std::size_t usual = 600;
  const std::size_t growth = gc.live / std::max<std::size_t>(survivors, 10'000);
  return static_cast<int>(usual * std::clamp<std::size_t>(growth, 2, 1000) - usual);
}

RBasic* object_at(const void* peer) { return static_cast<RBasic*>(const_cast<void*>(peer)); }

}  // namespace

void* Heap::allocate(mrb_state* /*mrb*/, void* block, std::size_t size, void* heap) {
  Heap& self = *static_cast<Heap*>(heap);
  const std::size_t before = block != nullptr ? BlockPool::size_of(block) : 0;
  if (size == 0) {
    self.bytes_ -= before;
    if (block != nullptr) self.pool_.give_back(block);
    return nullptr;
  }
  const bool grows = size > before;
  if (grows && (size > self.limit_ || self.bytes_ - before > self.limit_ - size)) [[unlikely]] {
    if (!self.paused_) return nullptr;
    __atomic_store_n(&self.mrb_->interrupt_requested, 1, __ATOMIC_RELAXED);
  }
  block = block == nullptr ? self.pool_.take(size) : self.pool_.resize(block, size);
  if (block == nullptr) return nullptr;
  self.bytes_ += size - before;
  if (grows) self.charge(size - before);
  return block;
}

// The step is taken at the next allocation of an object, where it is safe.
void Heap::charge(std::size_t bytes) {
  if (mrb_ == nullptr) return;
  if (mrb_->gc.state == MRB_GC_STATE_ROOT && bytes_ + native_bytes_ < trigger_) return;
  debt_ += bytes;
  if (debt_ >= bytes_per_step) mrb_->gc.threshold = 0;
}

void Heap::reweigh(std::size_t before, std::size_t now) {
  native_bytes_ = std::max(native_bytes_ + now, before) - before;
  if (now > before) charge(now - before);
}

void Heap::free_native(mrb_state* mrb, void* managed) {
  const auto* object = static_cast<Managed*>(managed);
  of(mrb).reweigh(native_size + object->weight(), 0);
  delete object;
}

void Heap::attach(mrb_state* mrb) {
  static constexpr mrb_data_type roots_type{"roots", nullptr, &trace_roots};
  mrb_ = mrb;
  mrb->gc.pacer = &pace;
  mrb->gc.identify = &identify;
  mrb->gc.before_sweep = &before_sweep;
  mrb_gc_register(mrb, mrb_obj_value(mrb_data_object_alloc(mrb, nullptr, this, &roots_type)));
}

void Heap::set_stress(Stress stress) {
  stress_ = stress;
  if (stress != Stress::none) mrb_->gc.threshold = 0;
}

void Heap::pace(mrb_state* mrb) {
  Heap& self = of(mrb);
  mrb_gc& gc = mrb->gc;
  if (self.paused_) {
    int none = 0;
    if (__atomic_load_n(&mrb->interrupt_requested, __ATOMIC_RELAXED) != none) return;
    __atomic_compare_exchange_n(&mrb->interrupt_requested, &none, step_due, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
    return;
  }
  const auto started = std::chrono::steady_clock::now();
  if (self.stress_ == Stress::full) {
    mrb_full_gc(mrb);
    gc.threshold = gc.live + gc.live / 256;
    self.debt_ = 0;
    self.trigger_ = 2 * (self.bytes_ + self.native_bytes_);
  } else {
    gc.step_ratio = self.stress_ == Stress::steps ? 100 : step_ratio(gc, self.survivors_);
    self.take_steps();
    if (self.stress_ == Stress::steps) gc.threshold = gc.live + 2;
  }
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
  self.seconds_collecting_ += spent.count();
}

void Heap::take_steps() {
  std::size_t steps = std::max<std::size_t>(std::exchange(debt_, 0) / bytes_per_step, 1);
  mrb_gc& gc = mrb_->gc;
  if (gc.state == MRB_GC_STATE_ROOT) objects_at_start_ = gc.live;
  do {
    mrb_incremental_gc(mrb_);
  } while (--steps > 0 && gc.state != MRB_GC_STATE_ROOT);
  if (gc.state != MRB_GC_STATE_ROOT) return;
  // What was made during marking outlives this cycle even if it is garbage. Counting it as alive
  // would make each cycle longer than the last.
  survivors_ = gc.live_after_mark - std::min(made_while_marking_, gc.live_after_mark);
  gc.threshold = survivors_ + std::max(survivors_, least_new_objects);
  const std::size_t live = bytes_ + native_bytes_;
  trigger_ = live + std::max(live, least_growth);
}

void Heap::collect() { mrb_full_gc(mrb_); }

mrb_int Heap::identify(mrb_state* mrb, void* object) {
  Heap& self = of(mrb);
  const auto [entry, is_new] = self.identities_.try_emplace(object);
  if (is_new) entry->second = self.last_identity_ += 8;
  return entry->second;
}

void Heap::before_sweep(mrb_state* mrb) {
  Heap& self = of(mrb);
  ++self.sweeps_;
  self.made_while_marking_ = mrb->gc.live - std::min(self.objects_at_start_, mrb->gc.live);
  std::erase_if(self.identities_,
                [&](const auto& entry) { return mrb_gc_doomed_p(mrb, object_at(entry.first)); });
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

// The local variables of a waiting fiber are reached only through that fiber. Otherwise a sequence
// would count as stored whenever the game kept a block that was made inside it.
void Heap::begin() {
  struct Frame {
    REnv* env;
    mrb_context* context;
    mrb_int locals;
  };
  std::vector<Frame> waiting;
  const auto hide = [](mrb_state* /*mrb*/, RBasic* object, void* frames) -> int {
    if (object->tt != MRB_TT_ENV) return MRB_EACH_OBJ_OK;
    auto* env = reinterpret_cast<REnv*>(object);
    if (MRB_ENV_ONSTACK_P(env) && env->cxt != nullptr && env->cxt->status == MRB_FIBER_SUSPENDED) {
      static_cast<std::vector<Frame>*>(frames)->push_back({env, env->cxt, MRB_ENV_LEN(env)});
      env->cxt = nullptr;
      MRB_ENV_SET_LEN(env, 0);
    }
    return MRB_EACH_OBJ_OK;
  };
  // The walk would begin with a collection, and free what the caller has let go for the moment.
  const bool was_disabled = mrb_->gc.disabled;
  mrb_->gc.disabled = true;
  mrb_objspace_each_objects(mrb_, hide, &waiting);
  mrb_->gc.disabled = was_disabled;

  mrb_gc_mark_reachable(mrb_, true);
  for (const auto& [env, context, locals] : waiting) {
    env->cxt = context;
    MRB_ENV_SET_LEN(env, locals);
    // The collector marks it again before it sweeps, which is after the caller's questions.
    mrb_write_barrier(mrb_, reinterpret_cast<RBasic*>(env));
  }
}

bool Heap::reaches(const void* peer) {
  mrb_gc_mark_reachable(mrb_, false);
  return peer == nullptr || mrb_gc_marked_p(object_at(peer));
}

bool Heap::reaches(const Managed& object) { return reaches(object.peer()); }
bool Heap::reaches(const ScriptValue& value) { return reaches(value.identity); }

}  // namespace gmr::ruby
