// Watches the interpreter for a while, and notes which instructions run and on what types.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "base/function_ref.hpp"
#include "script/jit/code.hpp"

namespace gmr::jit {

// It keeps no class and no code alive, and is told when one is freed.
class Profile {
 public:
  explicit Profile(mrb_state* mrb);

  Code& code_of(const mrb_irep& irep);
  Code* find_code(const mrb_irep* irep) const;
  // Null for code that is too large.
  Site* site_at(const mrb_callinfo& frame) {
    const CachedSite& cached = sites_[cache_index(frame.pc)];
    return cached.pc == frame.pc ? cached.site : find_site(frame);
  }
  // What calls of `&:name` have met. They are all made from the same few lines of the library.
  Feedback& feedback_of_symbol(mrb_sym name) { return symbols_[name]; }

  // It stops by itself once the instructions tell nothing new.
  void start_observing();
  void observe(const mrb_code* pc);

  void forget_class(RClass* klass);
  void forget_code(const Code& code);
  void forget_all();

 private:
  struct CachedSite {
    const mrb_code* pc = nullptr;
    Site* site = nullptr;
  };
  static constexpr std::size_t cache_size = 2048;
  static std::size_t cache_index(const mrb_code* pc) {
    const auto address = reinterpret_cast<std::uintptr_t>(pc);
    return (address ^ address >> 11) % cache_size;
  }

  Site* find_site(const mrb_callinfo& frame);
  void note_receiver(Feedback& feedback, mrb_value receiver);
  void note_proc(Feedback& feedback, const RProc* proc);
  void watch(RClass* klass);
  void each_feedback(FunctionRef<void(Feedback&)> visit);
  void note_tag(Tags& tags, mrb_value value);
  void note_call(Feedback& feedback, mrb_value receiver, const mrb_value* arguments, int count);

  mrb_state* mrb_;
  const mrb_irep* kernel_catch_;
  std::unordered_map<const mrb_irep*, std::unique_ptr<Code>> codes_;
  Code* latest_ = nullptr;
  std::array<CachedSite, cache_size> sites_{};
  std::unordered_map<mrb_sym, Feedback> symbols_;
  std::unordered_set<RClass*> classes_;
  int patience_ = 0;
};

// The name that a Symbol's proc calls, or 0 for another proc.
mrb_sym symbol_of_proc(const RProc* proc);

}  // namespace gmr::jit
