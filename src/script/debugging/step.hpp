#pragma once

#include <set>

#include "script/debugging/debuggee.hpp"
#include "script/debugging/frames.hpp"
#include "script/debugging/traps.hpp"

namespace gmr::debugging {

// A step that is under way. It knows the frames that it began in by their variables, since a later
// call may have the same depth and the same code.
class Step {
 public:
  Step(mrb_state* mrb, StepKind kind);

  // Sets the traps at which it may end.
  void plan(const mrb_irep& irep, const Traps::Body& body,
            FunctionRef<void(std::uint32_t)> set_trap) const;
  // Asked at each trap. `line` is the one that starts there, or 0.
  bool ends_here(int line);
  StepKind kind() const { return kind_; }

 private:
  struct Caller {
    Frame frame;
    const REnv* env;
  };

  bool has_returned(const Caller& caller) const;
  bool is_in_block_below(const Caller& caller, int line) const;

  mrb_state* mrb_;
  StepKind kind_;
  Roots roots_;
  // Innermost first. Those before `innermost_` have returned.
  std::vector<Caller> callers_;
  std::size_t innermost_ = 0;
  std::set<std::pair<const mrb_irep*, std::uint32_t>> return_points_;
};

}  // namespace gmr::debugging
