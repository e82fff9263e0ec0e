// What open_stdlib is made of, one function to a file.
#pragma once

#include <mruby.h>

namespace gmr::ruby {

void open_numeric(mrb_state* mrb);
void open_random(mrb_state* mrb);

}  // namespace gmr::ruby
