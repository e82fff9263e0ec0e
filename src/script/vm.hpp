#pragma once

#include <mruby.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "script/direct_call.hpp"
#include "script/jit/mode.hpp"
#include "script/native.hpp"
#include "script/script_error.hpp"

namespace gmr::jit {
class Runtime;
}

namespace gmr::ruby {

// Frees the temporary Ruby objects that were made while it existed, unless something stored them.
// A loop in C++ that makes or passes Ruby objects needs one inside it.
class Arena {
 public:
  explicit Arena(mrb_state* mrb) : mrb_(mrb), index_(mrb_gc_arena_save(mrb)) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { mrb_gc_arena_restore(mrb_, index_); }

 private:
  mrb_state* mrb_;
  int index_;
};

// One Ruby interpreter. Destroying it destroys every native half, so services must outlive it.
class Vm {
 public:
  Vm();
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;
  ~Vm();

  static Vm& of(mrb_state* mrb) { return *static_cast<Vm*>(mrb->ud); }
  mrb_state* mrb() const { return mrb_; }
  Heap& heap() { return heap_; }
  mrb_value main() const { return mrb_top_self(mrb_); }
  RClass* object_class() const { return mrb_->object_class; }
  RClass* kernel() const { return mrb_->kernel_module; }
  mrb_sym symbol(std::string_view name) const;
  // A module or class under GMR, by a path such as "Audio" or "Internal::Task", or GMR itself for
  // "". What does not exist yet is made as a module.
  RClass* module(std::string_view path) const;

  // Offers a service: a bound function gets it by taking a T&. One that is Traceable is a root.
  template <class T>
  void provide(T& service) {
    fill_slot(slot_of<T>, &service);
    if constexpr (std::derived_from<T, Traceable>) heap_.add_root(service, &service, sizeof(T));
  }
  template <class T>
  T& service() const {
    return *static_cast<T*>(slot(slot_of<T>));
  }

  void fill_slot(std::size_t index, void* pointer);
  RClass* class_in(std::size_t index) const { return static_cast<RClass*>(slot(index)); }

  // Makes a native object with its Ruby object. It lives until the arena is next restored, and from
  // then on while something refers to it.
  template <IsManaged T, class... Arguments>
  T& make(Arguments&&... arguments) {
    RData* peer = new_peer(slot_of<T>);
    return adopt(peer, std::make_unique<T>(std::forward<Arguments>(arguments)...));
  }
  // The same for an object that exists already. Nothing traces it until this returns, so what it
  // refers to must have another hold.
  template <IsManaged T>
  T& adopt(std::unique_ptr<T> object) {
    RData* peer = new_peer(slot_of<T>);
    return adopt(peer, std::move(object));
  }
  template <IsManaged T>
  T& adopt(RData* peer, std::unique_ptr<T> object) {
    T& adopted = *object;
    adopt(peer, object.release(), type_of<T>);
    return adopted;
  }

  // Runs `body`, in which Ruby may raise and C++ may throw, and returns the error if either did.
  // Every call into Ruby happens inside one of these.
  template <class Body>
  std::optional<ScriptError> protect(Body body) {
    return protect([](void* callable) { (*static_cast<Body*>(callable))(); }, &body);
  }

  // Enforces `private`, `protected`, private constants and frozen literals.
  void set_strict(bool strict);
  // Tells the Log of the first thing that a strict VM would have refused.
  void warn_of_lenience();

  // Call it once, when the library is loaded and none of the game's code is.
  void start_jit(jit::Mode mode);
  void offer_direct_call(mrb_func_t method, DirectCall call) { direct_calls_[method] = call; }
  const DirectCall* direct_call(mrb_func_t method) const;
  // Drops all compiled code, as a reload must.
  void reset_jit();
  // Makes compiled code look for interrupts as often as the interpreter does.
  void poll_in_every_frame();
  jit::Statistics jit_statistics() const;

  // Runs bytecode that is part of the engine and stays in memory.
  void load_built_in(std::span<const std::uint8_t> bytecode);
  // The `self` of the game's code that is running: the owner of whatever it starts.
  mrb_value caller_self() const;

  // Any thread may ask for an interrupt. At the script's next call or backward jump the handlers
  // run, the last added first, and may raise.
  void request_interrupt() { __atomic_store_n(&mrb_->interrupt_requested, 1, __ATOMIC_RELAXED); }
  void on_interrupt(std::function<void()> handler);

 private:
  void* slot(std::size_t index) const {
    if (index >= slots_.size() || slots_[index] == nullptr) [[unlikely]] {
      fail_empty_slot();
    }
    return slots_[index];
  }
  [[noreturn]] static void fail_empty_slot();
  RData* new_peer(std::size_t slot) const;
  void adopt(RData* peer, Managed* object, const mrb_data_type& type);
  std::optional<ScriptError> protect(void (*body)(void*), void* data);

  Heap heap_;
  mrb_state* mrb_;
  std::unordered_map<mrb_func_t, DirectCall> direct_calls_;
  std::unique_ptr<jit::Runtime> jit_;
  RClass* root_ = nullptr;
  std::vector<void*> slots_;
  std::vector<std::function<void()>> interrupt_handlers_;
};

// Raises, in Ruby, the C++ exception that is being handled. If a bound method is running, the
// message starts with its name.
[[noreturn]] void raise_current_exception(mrb_state* mrb);

// False for a C function, and for the engine's and mruby's own Ruby.
bool is_games_code(const RProc* proc);

// "Sprite" for GMR::Sprite.
std::string short_name(mrb_state* mrb, RClass* type);

}  // namespace gmr::ruby
