// What open_stdlib is made of, one function to a file.
#pragma once

#include <mruby.h>

namespace gmr::ruby {

void open_arithmetic(mrb_state* mrb);
void open_array(mrb_state* mrb);
void open_coercion(mrb_state* mrb);
void open_equality(mrb_state* mrb);
void open_format(mrb_state* mrb);
void open_hash(mrb_state* mrb);
void open_match_data(mrb_state* mrb);
void open_numeric(mrb_state* mrb);
void open_object(mrb_state* mrb);
void open_pack(mrb_state* mrb);
void open_random(mrb_state* mrb);
void open_regexp(mrb_state* mrb);
void open_string(mrb_state* mrb);
void open_unpack(mrb_state* mrb);

}  // namespace gmr::ruby
