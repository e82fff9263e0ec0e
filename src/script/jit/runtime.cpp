#include "script/jit/runtime.hpp"

#include <mruby.h>
#include <mruby/array.h>
#include <mruby/presym.h>

#include <algorithm>

#include "script/jit/translator.hpp"
#include "script/vm.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// clang-format off
// Since it was first called in the browser's present task, which is one frame.
EM_JS(double, milliseconds_in_task, (), {
  if (!Module.taskStart) {
    Module.taskStart = performance.now();
    queueMicrotask(() => { Module.taskStart = 0; });
  }
  return performance.now() - Module.taskStart;
});
// clang-format on
#endif

namespace gmr::jit {
namespace {

// The interpreter asks about a site after this many visits. It is then observed, and then compiled.
constexpr int cold_visits = 24;
constexpr int observed_visits = 24;
constexpr int most_passes = 24;
constexpr std::size_t most_scopes = 4;
constexpr std::int64_t most_code_bytes = std::int64_t{16} << 20;

// Compiling may take a share of the time that passes, and be this far ahead of it.
constexpr double usual_share = 1.0 / 20;
#ifdef __EMSCRIPTEN__
constexpr double most_debt = 0.003;

// A browser takes milliseconds for each module. A frame that is late anyway, such as one that
// makes a level, ends sooner for waiting.
double compiling_share() { return milliseconds_in_task() > 20 ? 0.75 : usual_share; }
#else
constexpr double most_debt = 0.0007;

double compiling_share() { return usual_share; }
#endif

}  // namespace

Runtime::Runtime(ruby::Vm& vm, Mode mode)
    : vm(vm), mrb(vm.mrb()), heap(vm.heap()), profile(mrb), builtins(vm), mode_(mode) {
  mrb_jit& hooks = mrb->jit;
  hooks.data = this;
  hooks.enter = [](mrb_state* state) { return of(state).enter(); };
  hooks.observe = [](mrb_state* state, const mrb_code* pc) { of(state).profile.observe(pc); };
  hooks.changed = [](mrb_state* state, RClass* klass, mrb_sym name) {
    Runtime& self = of(state);
    // A frame's variables have been asked for, perhaps by a name that its code does not show.
    if (klass == nullptr && name == MRB_SYM(binding)) return void(++self.epoch_);
    const bool name_matters =
        name == 0 || name == MRB_SYM(__private_constants__) || self.assumed_names_.contains(name);
    if (klass == nullptr || (name_matters && self.assumed_classes_.contains(klass)))
      self.discard_all();
  };
  hooks.class_freed = [](mrb_state* state, RClass* klass) { of(state).forget_class(klass); };
  hooks.irep_freed = [](mrb_state* state, const mrb_irep* irep) { of(state).forget_code(irep); };
  reset();
}

Runtime::~Runtime() { mrb->jit = {}; }

void Runtime::reset() {
  discard_all();
  profile.forget_all();
  std::fill_n(mrb->jit.heat, MRB_JIT_HEAT_SIZE, mode_ == Mode::always ? 0 : cold_visits);
}

void Runtime::poll_in_every_frame() {
  polls_in_every_frame_ = true;
  discard_all();
}

void Runtime::assume(RClass* klass) {
  for (; klass != nullptr && assumed_classes_.insert(klass).second; klass = klass->super) {
    klass->flags |= MRB_FL_CLASS_WATCHED;
    if (klass->tt == MRB_TT_ICLASS) assume(klass->c);
  }
}

Unit* Runtime::warm_up(Site& site) {
  if (site.refused || mode_ == Mode::off) return nullptr;
  if (site.visits < (mode_ == Mode::always ? 1 : observed_visits)) {
    ++site.visits;
    profile.start_observing();
    return nullptr;
  }
  Unit* unit = nullptr;
  while (unit == nullptr && !site.refused && mode_ != Mode::off && has_time_to_compile()) {
    const Clock::time_point started = Clock::now();
    unit = compile(site);
    const double spent = std::chrono::duration<double>(Clock::now() - started).count();
    debt_ += spent;
    statistics_.seconds_compiling += spent;
  }
  return unit;
}

// A method that walks a long list once a frame is hot long before it has been called often.
void Runtime::warm_caller_of_each() {
  constexpr mrb_int long_list = 64;
  const mrb_callinfo* frame = mrb->c->ci;
  const mrb_value list = frame->stack[0];
  if (frame == mrb->c->cibase || !mrb_array_p(list) || RARRAY_LEN(list) < long_list ||
      mrb_integer(frame->stack[2]) != 0)
    return;
  const RProc* caller = frame[-1].proc;
  if (caller == nullptr || MRB_PROC_CFUNC_P(caller) || MRB_PROC_ALIAS_P(caller) ||
      caller->body.irep == nullptr)
    return;
  Code& code = profile.code_of(*caller->body.irep);
  if (code.instructions.size() < 2 || code.instructions[0].op != OP_ENTER) return;
  MRB_JIT_HEAT(mrb, code.instructions[1].start) = 0;
  int& visits = code.site(1).visits;
  visits = std::max(visits, observed_visits - 3);
}

bool Runtime::has_time_to_compile() {
  if (mode_ == Mode::always) return true;
  // The clock is read seldom, since hot code asks all the time.
  if (debt_ >= most_debt && ++refusals_ % 64 != 0) return false;
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> passed = now - std::exchange(debt_counted_at_, now);
  debt_ = std::max(0.0, debt_ - passed.count() * compiling_share());
  return debt_ < most_debt;
}

// Makes one pass, so that the passes of a large unit can be spread over several frames.
std::optional<Translation> Runtime::translate(Site& site) {
  site.refused = !site.code->analyse(mrb);
  if (site.refused) return std::nullopt;
  if (site.attempt == nullptr || site.attempt->epoch != assumptions_epoch_)
    site.attempt = std::make_shared<Attempt>(Attempt{first_hints(site), assumptions_epoch_});
  Translator translator(*this, site, site.attempt->hints);
  const bool is_done = translator.translate();
  site.refused = !is_done && ++site.attempt->passes == most_passes;
  if (is_done || site.refused) site.attempt = nullptr;
  return is_done ? std::optional(translator.result()) : std::nullopt;
}

Unit* Runtime::compile(Site& site) {
  if (statistics_.code_bytes > most_code_bytes) discard_all();
  free_discarded();
  if (site.units.size() == most_scopes) {
    site.any_scope = true;
    while (!site.units.empty()) discard(*site.units.back());
  }
  std::optional<Translation> translation = translate(site);
  if (!translation) return nullptr;
  Unit& unit = units_.emplace_back(std::move(translation->unit));
  Program& program = translation->program;
  program.owner = to_word(&unit);
  program.on_exit = &on_exit;
  program.on_poll = &on_poll;
  unit.code = MachineCode::generate(program);
  if (unit.code == nullptr) {
    units_.pop_back();
    mode_ = Mode::off;
    mrb->jit.enter = nullptr;
    return nullptr;
  }
  unit.operands = std::move(program.operands);
  unit.operands.shrink_to_fit();
  site.units.push_back(&unit);
  ++site.compilations;
  ++statistics_.compilations;
  ++statistics_.units;
  statistics_.code_bytes += static_cast<std::int64_t>(unit.code->bytes);
  return &unit;
}

void Runtime::learn_from(Unit& unit, Exit& exit) {
  ++statistics_.exits;
  if (exit.reason >= Reason::unsupported || unit.site == nullptr) return;
  profile.start_observing();
  Site& site = *unit.site;
  // Each compilation doubles the wait, so code that keeps changing is not compiled over and over.
  if (++exit.count < (mode_ == Mode::always ? 1 : 2) << std::min(site.compilations - 1, 16)) return;
  Feedback& feedback = *exit.blamed;
  feedback.missed |= exit.reason == Reason::miss;
  feedback.more_methods |= exit.reason == Reason::method;
  feedback.keeps_checks |= exit.reason == Reason::hoisted;
  if (exit.reason == Reason::type) ++feedback.recompilations;
  discard(unit);
}

void Runtime::discard(Unit& unit) {
  Site* site = std::exchange(unit.site, nullptr);
  if (site == nullptr) return;
  std::erase(site->units, &unit);
  site->visits = std::min(site->visits, observed_visits - 2);
  ++discarded_;
}

void Runtime::discard_all() {
  assumptions_epoch_ = ++epoch_;
  if (assumed_classes_.empty() && static_cast<std::size_t>(discarded_) == units_.size()) return;
  for (Unit& unit : units_) {
    // It is not to blame, but what changed may change again, so it must show that it is still hot.
    if (unit.site != nullptr) {
      unit.site->visits = 0;
      --unit.site->compilations;
    }
    discard(unit);
  }
  assumed_classes_.clear();
  assumed_names_.clear();
  free_discarded();
}

void Runtime::forget_class(RClass* klass) {
  profile.forget_class(klass);
  if (assumed_classes_.erase(klass) == 0) return;
  assumptions_epoch_ = ++epoch_;
  for (Unit& unit : units_) {
    if (std::ranges::find(unit.classes, klass) != unit.classes.end()) discard(unit);
  }
}

void Runtime::forget_code(const mrb_irep* irep) {
  Code* code = profile.find_code(irep);
  if (code == nullptr) return;
  for (auto& [index, site] : code->sites) {
    while (!site.units.empty()) discard(*site.units.back());
  }
  if (code->is_stored) {
    assumptions_epoch_ = ++epoch_;
    for (Unit& unit : units_) {
      if (std::ranges::count(unit.stored_procs, irep) > 0) discard(unit);
    }
  }
  profile.forget_code(*code);
}

void Runtime::free_discarded() {
  if (discarded_ == 0) return;
  units_.remove_if([this](const Unit& unit) {
    if (unit.site != nullptr || unit.running > 0) return false;
    --discarded_;
    --statistics_.units;
    statistics_.code_bytes -= static_cast<std::int64_t>(unit.code->bytes);
    return true;
  });
}

std::int64_t Runtime::on_exit(std::int64_t unit_address, std::int64_t index,
                              std::int64_t cells) noexcept {
  Unit& unit = *from_word<Unit*>(unit_address);
  Runtime& self = *unit.runtime;
  Exit& exit = unit.exits[index];
  const ruby::Heap::Pause pause(self.heap);
  rebuild_frames(self.mrb, unit, unit.snapshots[exit.snapshot],
                 from_word<const std::int64_t*>(cells));
  self.learn_from(unit, exit);
  return exit.reason == Reason::transfer ? transfer : resume;
}

std::int64_t Runtime::on_poll(std::int64_t unit_address, std::int64_t index,
                              std::int64_t cells) noexcept {
  const Unit& unit = *from_word<Unit*>(unit_address);
  Runtime& self = *unit.runtime;
  const std::uint64_t epoch = self.epoch_;
  const ruby::Arena arena(self.mrb);
  {
    ruby::Heap::Pause pause(self.heap);
    expose_to_collector(self.mrb, unit, unit.snapshots[unit.exits[index].snapshot],
                        from_word<const std::int64_t*>(cells));
    pause.keep_objects();
  }
  return self.serve_interrupt() && self.epoch_ == epoch ? 0 : 1;
}

}  // namespace gmr::jit
