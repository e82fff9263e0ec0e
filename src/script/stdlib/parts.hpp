// What open_stdlib is made of, one function to a file.
#pragma once

#include <mruby.h>

namespace gmr::ruby {

void open_array(mrb_state* mrb);
void open_match_data(mrb_state* mrb);
void open_numeric(mrb_state* mrb);
void open_random(mrb_state* mrb);
void open_regexp(mrb_state* mrb);
void open_string(mrb_state* mrb);

}  // namespace gmr::ruby
