// What Regexp, MatchData and String know of each other. Positions are in bytes.
#pragma once

#include <mruby.h>
#include <mruby/string.h>

#include <span>
#include <string_view>

#include "script/stdlib/bytes.hpp"

namespace gmr::ruby {

bool is_regexp(mrb_value value);
// The first match that begins at or after `from`, or at or before it, or nil. `subject` is frozen
// and valid UTF-8.
mrb_value search(mrb_state* mrb, mrb_value regexp, mrb_value subject, mrb_int from,
                 bool backwards = false);
// The numbers of the groups that have this name.
std::span<const int> groups_named(mrb_state* mrb, mrb_value regexp, std::string_view name);

// A group that took no part begins at -1.
mrb_value new_match(mrb_state* mrb, mrb_value regexp, mrb_value subject,
                    std::span<const int> begins, std::span<const int> ends);
// Where the whole match begins, in characters.
mrb_int match_position(mrb_state* mrb, mrb_value match);
// A group's text by its number, or $~, $&, $`, $' or $+ by the negated character.
mrb_value match_part(mrb_state* mrb, mrb_value match, mrb_int part);

// Sets $~ for the method that the running call came from, and returns `match`, which may be nil.
mrb_value remember_match(mrb_state* mrb, mrb_value match);

}  // namespace gmr::ruby
