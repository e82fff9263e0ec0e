#include "script/stdlib/stdlib.hpp"

#include "script/stdlib/parts.hpp"

namespace gmr::ruby {

void open_stdlib(mrb_state* mrb) {
  const int arena = mrb_gc_arena_save(mrb);
  open_coercion(mrb);
  open_object(mrb);
  open_equality(mrb);
  open_arithmetic(mrb);
  open_array(mrb);
  open_hash(mrb);
  open_format(mrb);
  open_pack(mrb);
  open_unpack(mrb);
  open_numeric(mrb);
  open_random(mrb);
  open_regexp(mrb);
  open_match_data(mrb);
  open_string(mrb);
  mrb_gc_arena_restore(mrb, arena);
}

}  // namespace gmr::ruby
