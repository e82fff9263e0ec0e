// What mruby has for a debugger, and declares in no header that C++ can include.
#pragma once

#include "script/language/internals.hpp"

extern "C" {
extern mrb_code (*mrb_on_trap)(mrb_state* mrb, const mrb_code* pc);
extern void (*mrb_on_raise)(mrb_state* mrb);

REnv* mrb_env_new(mrb_state* mrb, mrb_context* context, mrb_callinfo* call, int count,
                  mrb_value* stack, RClass* target);
const mrb_code* mrb_irep_required_keywords(const mrb_irep* irep);
std::uint32_t mrb_packed_int_decode(const std::uint8_t* bytes, const std::uint8_t** after);
mrb_value mrb_str_inspect(mrb_state* mrb, mrb_value string);
}
