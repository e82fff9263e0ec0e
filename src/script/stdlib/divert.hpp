// Extends one of mruby's C methods, at little cost to the calls that it serves itself.
#pragma once

#include <mruby.h>

#include <initializer_list>
#include <span>

namespace gmr::ruby {

using Condition = bool (*)(mrb_state*, mrb_value self, std::span<const mrb_value> arguments);
inline bool given_keywords(mrb_state* mrb, mrb_value /*self*/,
                           std::span<const mrb_value> /*arguments*/) {
  return mrb_keywords_given_p(mrb);
}

// Passes the running call on to `target`, with `name` before its arguments.
mrb_value call_instead(mrb_state* mrb, mrb_value self, mrb_sym target, mrb_sym name);

// Makes the methods convert their arguments before they start, since mruby's C cannot bear a game's
// code to run in its midst. `types` has a letter for each argument, and its last stands for any
// more: i for to_int (of a Range's ends too), s for to_str, a for to_ary, h for to_hash, and - for
// none. A letter after a colon is for the last argument. What does not convert is left for the
// method to refuse.
void convert_arguments(mrb_state* mrb, RClass* owner, std::initializer_list<const char*> methods,
                       const char* types);

// The same, and then each method calls `target`, in stdlib/ruby, instead if the condition holds.
void divert(mrb_state* mrb, RClass* owner, std::initializer_list<const char*> methods,
            Condition condition, const char* target, const char* types = "-");

}  // namespace gmr::ruby
