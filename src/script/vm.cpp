#include "script/vm.hpp"

#include <mruby/class.h>
#include <mruby/compile.h>
#include <mruby/debug.h>
#include <mruby/dump.h>
#include <mruby/error.h>
#include <mruby/irep.h>
#include <mruby/proc.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include "base/error.hpp"
#include "base/log.hpp"
#include "script/jit/runtime.hpp"
#include "script/language/language.hpp"
#include "script/stack_budget.hpp"
#include "script/stdlib/stdlib.hpp"

namespace gmr::ruby {
namespace {

RClass* class_for(mrb_state* mrb, Fault fault) {
  switch (fault) {
    case Fault::argument: return E_ARGUMENT_ERROR;
    case Fault::type: return E_TYPE_ERROR;
    case Fault::range: return E_RANGE_ERROR;
    case Fault::file: return mrb_class_get(mrb, "IOError");
    case Fault::state: break;
  }
  return E_RUNTIME_ERROR;
}

// "Sprite#draw: " or "Texture.load: ", or nothing for a method that a game did not call by name.
std::string running_method(mrb_state* mrb) {
  const mrb_callinfo* call = mrb->c->ci;
  if (call->mid == 0 || call == mrb->c->cibase) return "";
  const std::string name = mrb_sym_name(mrb, call->mid);
  const mrb_value self = call->stack[0];
  const bool on_module = mrb_class_p(self) || mrb_module_p(self);
  RClass* type = on_module ? mrb_class_ptr(self) : mrb_obj_class(mrb, self);
  const std::string owner = short_name(mrb, type);
  if (name.starts_with("__") || owner.starts_with("Internal")) return "";
  if (mrb_vm_ci_target_class(call) == mrb->kernel_module) return text(name, ": ");
  if (name == "initialize") return text(owner, ".new: ");
  return text(owner, on_module ? "." : "#", name, ": ");
}

// "game/scripts/main.rb:3: ", for the game's code that is running, or nothing.
std::string calling_place(mrb_state* mrb) {
  for (const mrb_callinfo* call = mrb->c->ci + 1; call != mrb->c->cibase;) {
    if (!is_games_code((--call)->proc) || call->pc == nullptr) continue;
    const mrb_irep* code = call->proc->body.irep;
    const char* file = nullptr;
    std::int32_t line = 0;
    if (mrb_debug_get_position(mrb, code, call->pc - code->iseq - 1, &line, &file)) {
      return text(file, ":", line, ": ");
    }
  }
  return "";
}

}  // namespace

Vm::Vm() : mrb_(mrb_open_allocf(&Heap::allocate, &heap_)) {
  if (mrb_ == nullptr) throw std::bad_alloc();
  mrb_->ud = this;
  mrb_->c_stack_limit = static_cast<char*>(__builtin_frame_address(0)) - stack_budget();
  const Arena arena(mrb_);
  heap_.attach(mrb_);
  open_stdlib(mrb_);
  open_language(mrb_);
  mrb_define_class(mrb_, "IOError", mrb_->eStandardError_class);
  root_ = mrb_define_module(mrb_, "GMR");
  mrb_include_module(mrb_, mrb_->object_class, root_);
  provide(*this);
  mrb_->on_interrupt = [](mrb_state* mrb) {
    for (const auto& handler : of(mrb).interrupt_handlers_) handler();
  };
}

Vm::~Vm() {
  jit_.reset();
  mrb_close(mrb_);
}

void Vm::start_jit(jit::Mode mode) {
  if (mode != jit::Mode::off) jit_ = std::make_unique<jit::Runtime>(*this, mode);
}

const DirectCall* Vm::direct_call(mrb_func_t method) const {
  const auto found = direct_calls_.find(method);
  return found != direct_calls_.end() ? &found->second : nullptr;
}

void Vm::reset_jit() {
  if (jit_ != nullptr) jit_->reset();
}

void Vm::poll_in_every_frame() {
  if (jit_ != nullptr) jit_->poll_in_every_frame();
}

jit::Statistics Vm::jit_statistics() const {
  return jit_ != nullptr ? jit_->statistics() : jit::Statistics{};
}

void Vm::on_interrupt(std::function<void()> handler) {
  interrupt_handlers_.insert(interrupt_handlers_.begin(), std::move(handler));
}

mrb_sym Vm::symbol(std::string_view name) const {
  return mrb_intern(mrb_, name.data(), name.size());
}

RClass* Vm::module(std::string_view path) const {
  RClass* found = root_;
  while (!path.empty()) {
    const std::size_t end = path.find("::");
    const mrb_sym name = symbol(path.substr(0, end));
    const mrb_value existing = mrb_iv_get(mrb_, mrb_obj_value(found), name);
    found = mrb_nil_p(existing) ? mrb_define_module_under_id(mrb_, found, name)
                                : mrb_class_ptr(existing);
    path.remove_prefix(end == std::string_view::npos ? path.size() : end + 2);
  }
  return found;
}

void Vm::fill_slot(std::size_t index, void* pointer) {
  if (index >= slots_.size()) slots_.resize(index + 1);
  slots_[index] = pointer;
}

void Vm::fail_empty_slot() {
  throw std::logic_error("the engine used a class or a service that it never registered");
}

RData* Vm::new_peer(std::size_t slot) const {
  return mrb_data_object_alloc(mrb_, class_in(slot), nullptr, nullptr);
}

void Vm::adopt(RData* peer, Managed* object, const mrb_data_type& type) {
  peer->data = object;
  peer->type = &type;
  object->set_peer(peer, heap_);
  heap_.add_native(*object);
}

std::optional<ScriptError> Vm::protect(void (*body)(void*), void* data) {
  struct Call {
    void (*body)(void*);
    void* data;
  } call{body, data};
  const auto run = [](mrb_state* mrb, void* user) {
    const Call& what = *static_cast<Call*>(user);
    try {
      what.body(what.data);
    } catch (const std::exception&) {
      raise_current_exception(mrb);
    }
    return mrb_nil_value();
  };
  const Arena arena(mrb_);
  mrb_bool raised = false;
  const mrb_value result = mrb_protect_error(mrb_, run, &call, &raised);
  if (!raised) return std::nullopt;
  return describe_exception(mrb_, result);
}

void Vm::load_built_in(std::span<const std::uint8_t> bytecode) {
  while (!bytecode.empty()) {
    const Arena arena(mrb_);
    mrb_ccontext only_reading{};
    only_reading.no_exec = true;
    if (const mrb_value code = mrb_load_irep_cxt(mrb_, bytecode.data(), &only_reading);
        mrb_proc_p(code)) {
      // It would otherwise be nested in whatever Ruby is running.
      RProc* proc = mrb_proc_ptr(code);
      proc->upper = nullptr;
      proc->e.target_class = mrb_->object_class;
      mrb_top_run(mrb_, proc, main(), 0);
      // The base frame would stay at this file's end, and close every later backtrace.
      if (mrb_->c->ci == mrb_->c->cibase) mrb_->c->ci->pc = nullptr;
    }
    if (mrb_->exc != nullptr) mrb_exc_raise(mrb_, mrb_obj_value(mrb_->exc));
    const auto* header = reinterpret_cast<const rite_binary_header*>(bytecode.data());
    bytecode = bytecode.subspan(bin_to_uint32(header->binary_size));
  }
}

void Vm::set_strict(bool strict) { mrb_->strict = strict; }

void Vm::warn_of_lenience() {
  mrb_->on_lenience = [](mrb_state* mrb, const char* what) {
    of(mrb).service<Log>().warn(text("warning: ", calling_place(mrb), what,
                                     ". That is an error with \"strict\": true in game.json."));
  };
}

// The engine's Ruby and mruby's own run in place, from memory that is never freed.
bool is_games_code(const RProc* proc) {
  return proc != nullptr && !MRB_PROC_CFUNC_P(proc) && !MRB_PROC_ALIAS_P(proc) &&
         proc->body.irep != nullptr && (proc->body.irep->flags & MRB_ISEQ_NO_FREE) == 0;
}

void raise_current_exception(mrb_state* mrb) {
  RClass* type = nullptr;
  std::string message = running_method(mrb);
  try {
    throw;
  } catch (const Error& error) {
    type = class_for(mrb, error.fault());
    message += error.what();
  } catch (const std::bad_alloc&) {
    type = E_RUNTIME_ERROR;
    message += "the memory limit is reached";
  } catch (const std::exception& error) {
    type = E_RUNTIME_ERROR;
    message += error.what();
  }
  const mrb_value words = mrb_str_new(mrb, message.data(), static_cast<mrb_int>(message.size()));
  mrb_exc_raise(mrb, mrb_exc_new_str(mrb, type, words));
  __builtin_unreachable();
}

std::string short_name(mrb_state* mrb, RClass* type) {
  std::string_view name = mrb_class_name(mrb, type);
  if (name.starts_with("GMR::")) name.remove_prefix(5);
  return std::string(name);
}

}  // namespace gmr::ruby
