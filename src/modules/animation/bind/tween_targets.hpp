#pragma once

#include <vector>

#include "modules/animation/tween.hpp"
#include "script/convert.hpp"

namespace gmr::bindings {

// Reads and writes the properties that tweens move.
class TweenTargets {
 public:
  // Notes the engine's own setters, so no script may have run yet.
  explicit TweenTargets(ruby::Vm& vm);

  // Also reads the property. Throws if it has no getter or setter, or holds what cannot be tweened.
  TweenTarget find(mrb_value object, ruby::Symbol property, TweenValue& current) const;
  // Throws for a value of another kind than the target's.
  TweenValue convert(const TweenTarget& target, mrb_value value) const;
  TweenValue read(const TweenTarget& target) const;
  mrb_value to_ruby(const TweenTarget& target, const TweenValue& value) const;
  // Goes through the script's setter.
  void write(const TweenTarget& target, mrb_value value) const;

 private:
  struct Shortcut {
    mrb_func_t setter;
    TweenTarget::Kind kind;
    void (*set)(Managed& object, const TweenValue& value);
  };
  template <class T, class Value, void (T::*Set)(Value)>
  void add_shortcut(std::string_view setter);
  void find_shortcut(TweenTarget& target, mrb_value object) const;
  [[noreturn]] void fail_property(mrb_value object, ruby::Symbol property) const;

  ruby::Vm& vm_;
  std::vector<Shortcut> shortcuts_;
};

}  // namespace gmr::bindings
