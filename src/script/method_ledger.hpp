#pragma once

#include <map>
#include <set>

#include "script/vm.hpp"

namespace gmr {

// Knows which methods the scripts defined, so that a reload starts from none of them, as a cold
// start does: a deleted method goes, and one that a script wraps with `alias` is wrapped once.
class MethodLedger : public Traceable {
 public:
  // Call these around evaluating the scripts, even if that fails.
  void begin(ruby::Vm& vm);
  void end(ruby::Vm& vm);

  // Instance variables that a reload added to some `initialize`, which older objects lack.
  const std::set<std::string>& added_variables() const { return added_variables_; }

  void trace(Tracer& tracer) const override;

 private:
  struct Method {
    mrb_method_t body{};
    // These two keep the class and the body alive, and so keep their addresses unique.
    ScriptValue owner;
    ScriptValue proc;
  };
  using Key = std::pair<RClass*, mrb_sym>;
  using Methods = std::map<Key, Method>;

  static Methods methods_of(mrb_state* mrb, const std::set<RClass*>& classes);
  void note_added_variables(ruby::Vm& vm, const Methods& defined);

  Methods defined_;
  // What the scripts' methods took the place of.
  Methods replaced_;
  // Only between begin and end.
  Methods before_;
  std::set<std::string> added_variables_;
};

}  // namespace gmr
