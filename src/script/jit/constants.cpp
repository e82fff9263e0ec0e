// Constants are looked up while compiling, and changing one discards the code.
#include <mruby.h>
#include <mruby/presym.h>
#include <mruby/variable.h>

#include "script/jit/translator.hpp"

namespace gmr::jit {

// The class that `super` goes on from in an outermost frame, and that its blocks look for constants
// in. Null if it cannot be assumed.
RClass* Translator::target_class(int level) {
  if (frames_[level].stored != nullptr) return frames_[level].stored->nesting.front();
  if (level > 0) return frames_[level].head.owner;
  if (site_.any_scope) return nullptr;
  unit_.scope.needs_method = true;
  assume(unit_.scope.target_class);
  return unit_.scope.target_class;
}

std::optional<mrb_value> Translator::lexical_constant(mrb_sym name) {
  const int level = outermost_level();
  if (level == 0 && site_.any_scope) return std::nullopt;
  unit_.scope.needs_lexical_class |= level == 0;
  const RProc* scope = level == 0 ? mrb_->c->ci->proc : frames_[level].method;

  // They stand for a stored Proc and for those around it.
  std::deque<RProc> nesting;
  if (const StoredProc* stored = frames_[level].stored) {
    for (auto klass = stored->nesting.rbegin(); klass != stored->nesting.rend(); ++klass) {
      RProc& proc = nesting.emplace_back();
      proc.e.target_class = *klass;
      proc.upper = std::exchange(scope, &proc);
    }
  }

  // It stands for the Procs of the inlined blocks, which all look in the same class.
  RProc block{};
  if (level != depth()) {
    block.upper = scope;
    block.e.target_class = target_class(level);
    if (block.e.target_class == nullptr) return std::nullopt;
    scope = &block;
  }
  runtime_.assume(name);
  assume(mrb_->object_class);
  for (const RProc* outer = scope; outer != nullptr; outer = outer->upper) {
    for (RClass* klass = MRB_PROC_TARGET_CLASS(outer); klass != nullptr;) {
      assume(klass);
      const mrb_value attached = klass->tt == MRB_TT_SCLASS
                                     ? mrb_iv_get(mrb_, mrb_obj_value(klass), MRB_SYM(__attached__))
                                     : mrb_nil_value();
      klass = mrb_class_p(attached) || mrb_module_p(attached) || mrb_sclass_p(attached)
                  ? mrb_class_ptr(attached)
                  : nullptr;
    }
  }
  const mrb_value value = mrb_lexical_const_find(mrb_, scope, name);
  return mrb_undef_p(value) ? std::nullopt : std::optional(value);
}

std::optional<mrb_value> Translator::scoped_constant(const Value& scope, mrb_sym name) {
  const auto module = constant_of(scope);
  if (!module || !(mrb_class_p(*module) || mrb_module_p(*module))) return std::nullopt;
  RClass* klass = mrb_class_ptr(*module);
  runtime_.assume(name);
  assume(klass);
  if (mrb_const_private_p(mrb_, klass, name)) return std::nullopt;
  const mrb_value value = mrb_public_const_find(mrb_, klass, name);
  return mrb_undef_p(value) ? std::nullopt : std::optional(value);
}

}  // namespace gmr::jit
