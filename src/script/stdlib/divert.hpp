// Extends one of mruby's C methods from stdlib/ruby, at little cost to the calls it serves itself.
#pragma once

#include <mruby.h>

#include <initializer_list>
#include <span>

namespace gmr::ruby {

using Condition = bool (*)(mrb_state*, mrb_value self, std::span<const mrb_value> arguments);

// Passes the running call on to `target`, with `name` before its arguments.
mrb_value call_instead(mrb_state* mrb, mrb_value self, mrb_sym target, mrb_sym name);

// Makes each of the methods call `target` instead when the condition holds.
void divert(mrb_state* mrb, RClass* owner, std::initializer_list<const char*> methods,
            Condition condition, const char* target);

}  // namespace gmr::ruby
