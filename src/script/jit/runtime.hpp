// Decides what to compile and when, runs it, and discards it. docs/jit-design.md gives the whole
// design.
#pragma once

#include <mruby.h>
#include <mruby/class.h>
#include <mruby/proc.h>

#include <chrono>
#include <exception>
#include <list>
#include <unordered_set>

#include "script/jit/builtins.hpp"
#include "script/jit/mode.hpp"
#include "script/jit/profile.hpp"
#include "script/jit/spare_closures.hpp"
#include "script/jit/unit.hpp"
#include "script/vm.hpp"

namespace gmr::jit {

struct Translation;

class Runtime {
 public:
  // The library must be loaded, and none of the game's code.
  Runtime(ruby::Vm& vm, Mode mode);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

  // Drops all code and all that was observed.
  void reset();
  // Makes inlined frames look for interrupts too, so that a profiler's samples land in them.
  void poll_in_every_frame();
  bool polls_in_every_frame() const { return polls_in_every_frame_; }
  const Statistics& statistics() const { return statistics_; }

  // All code is discarded when a class that was assumed, or one of its ancestors, changes the
  // method or constant of a name that was assumed.
  void assume(RClass* klass);
  void assume(mrb_sym name) { assumed_names_.insert(name); }

  // What a unit gives, unless it is the register to return.
  static constexpr int resume = MRB_JIT_RESUME;
  static constexpr int transfer = -3;

  // Calls that compiled code makes with its frames written. Each gives the caller's frame, which
  // may have moved, or null if the interpreter is to go on.
  static mrb_callinfo* call_function(Runtime* runtime, mrb_callinfo* caller, const CallSite* call);
  static mrb_callinfo* call_block(Runtime* runtime, mrb_callinfo* caller, const CallSite* call);
  // Finds the method as it runs.
  static mrb_callinfo* send(Runtime* runtime, mrb_callinfo* caller, const CallSite* call);
  // `send` or `public_send`, with a name that is known only as it runs.
  static mrb_callinfo* send_by_name(Runtime* runtime, mrb_callinfo* caller, const CallSite* call);
  // The callee's frame is ready too.
  static mrb_callinfo* call_site(Runtime* runtime, mrb_callinfo* callee, Site* site);
  // Has the interpreter do one instruction.
  static mrb_callinfo* step(Runtime* runtime, mrb_callinfo* caller, const mrb_code* pc);

  ruby::Vm& vm;
  mrb_state* const mrb;
  ruby::Heap& heap;
  Profile profile;
  const Builtins builtins;
  SpareClosures spares{mrb, heap};
  std::array<mrb_value, most_fields> scratch{};

 private:
  using Clock = std::chrono::steady_clock;
  // Where a call from compiled code began.
  struct Caller {
    // Frames move when their stack grows.
    mrb_callinfo* frame() const {
      return reinterpret_cast<mrb_callinfo*>(reinterpret_cast<char*>(context->cibase) + offset);
    }

    mrb_context* context;
    std::ptrdiff_t offset;
    std::uint64_t epoch;
    int arena;
  };

  static Runtime& of(mrb_state* mrb) { return *static_cast<Runtime*>(mrb->jit.data); }
  static std::int64_t on_exit(std::int64_t unit, std::int64_t exit, std::int64_t cells) noexcept;
  static std::int64_t on_poll(std::int64_t unit, std::int64_t exit, std::int64_t cells) noexcept;

  // runtime.cpp
  Unit* warm_up(Site& site);
  void warm_caller_of_each();
  std::optional<Translation> translate(Site& site);
  Unit* compile(Site& site);
  bool has_time_to_compile();
  void learn_from(Unit& unit, Exit& exit);
  void discard(Unit& unit);
  void discard_all();
  void forget_class(RClass* klass);
  void forget_code(const mrb_irep* irep);
  void free_discarded();

  // running.cpp
  int enter();
  Unit* make_ready(Site& site);
  int run(Site& site, mrb_context& context, mrb_callinfo* frame);
  int run(Site& site);
  bool is_interrupted() const {
    return __atomic_load_n(&mrb->interrupt_requested, __ATOMIC_RELAXED) != 0;
  }
  bool serve_interrupt();
  bool make_room(const Unit& unit);
  template <class Call>
  mrb_callinfo* guard(mrb_callinfo* caller, Call call) noexcept;
  bool finish_function(const Caller& caller, mrb_value result);
  bool finish_frames(const Caller& caller, mrb_callinfo* top, Site* site);
  bool finish_any_frames(const Caller& caller);
  Site* site_of_body(const mrb_callinfo& frame);
  bool invoke(const Caller& caller, const Method& method, mrb_value* registers, int count);
  bool call_symbol(const Caller& caller, const CallSite& call, mrb_sym name);

  Mode mode_;
  bool polls_in_every_frame_ = false;
  Statistics statistics_;
  std::list<Unit> units_;
  int discarded_ = 0;
  std::unordered_set<RClass*> assumed_classes_;
  std::unordered_set<mrb_sym> assumed_names_;
  // Moves on to tell running code to leave.
  std::uint64_t epoch_ = 0;
  // The epoch in which something that was assumed last changed.
  std::uint64_t assumptions_epoch_ = 0;
  // Seconds of compiling that time has not yet paid for.
  double debt_ = 0;
  unsigned refusals_ = 0;
  Clock::time_point debt_counted_at_ = Clock::now();

  // Units that are running, one inside another.
  int nesting_ = 0;
  // These wait for the units to return, since nothing can unwind through generated code.
  std::exception_ptr thrown_;
  bool call_unfinished_ = false;
};

}  // namespace gmr::jit
