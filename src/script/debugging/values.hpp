// Showing Ruby's values. The built-in kinds are read directly, which works at any depth of the
// stack and costs the same for a list of any length.
#pragma once

#include <functional>
#include <set>

#include "base/function_ref.hpp"
#include "script/debugging/frames.hpp"
#include "script/vm.hpp"

namespace gmr::debugging {

// Both run Ruby for the debugger, and stop it after `evaluation_seconds`.
constexpr double evaluation_seconds = 2;
std::optional<ruby::ScriptError> attempt(ruby::Vm& vm, FunctionRef<void()> body);
// The Error's message starts with the class of the exception.
void run_or_throw(ruby::Vm& vm, FunctionRef<void()> body);

// Which members are wanted. The range is of the indexed ones: the items of an Array or a Hash.
struct Page {
  bool named = true;
  bool indexed = true;
  std::int64_t start = 0;
  std::int64_t count = 0;
};

struct Member {
  std::string name;
  mrb_value value;
  // Null if it cannot be set. It may raise.
  std::function<void(mrb_value)> set;
};

// The values of the members that it gives are added to `roots`.
class Values {
 public:
  Values(ruby::Vm& vm, Roots& roots) : vm_(vm), mrb_(vm.mrb()), roots_(roots) {}

  // One short line. A class's own `inspect` is used if it has one that works.
  std::string summary(mrb_value value) { return summary(value, 0); }
  std::string whole_string(mrb_value string) const;

  static std::int64_t item_count(mrb_value value);
  bool has_members(mrb_value value) const;
  std::vector<Member> members(mrb_value value, Page page);
  std::vector<Member> globals();
  // Those of the scopes around a block too, unless it hides them.
  void add_locals(const Frame& frame, std::vector<Member>& members);

 private:
  std::string summary(mrb_value value, int depth);
  std::string list_summary(mrb_value list, int depth);
  std::string inspected(mrb_value value);
  std::string quoted(mrb_value string, std::size_t most_bytes) const;
  std::vector<std::pair<mrb_value, mrb_value>> entries(mrb_value hash, Page page);
  std::vector<mrb_sym> variable_names(mrb_value object) const;
  std::vector<mrb_sym> field_names(mrb_value object) const;
  std::vector<mrb_sym> property_names(mrb_value object) const;

  ruby::Vm& vm_;
  mrb_state* mrb_;
  Roots& roots_;
  // Classes whose `inspect` ran out of time, and is not tried again.
  std::set<const RClass*> too_slow_;
};

}  // namespace gmr::debugging
