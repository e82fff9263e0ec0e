#include "script/native.hpp"

#include "base/error.hpp"
#include "script/convert.hpp"

namespace gmr::ruby {

std::size_t next_slot() {
  static std::size_t slots = 0;
  return slots++;
}

void fail_native(mrb_state* mrb, mrb_value value, std::size_t slot) {
  RClass* wanted = Vm::of(mrb).class_in(slot);
  const std::string name = short_name(mrb, wanted);
  if (mrb_obj_is_kind_of(mrb, value, wanted)) {
    fail(Fault::type, "this ", name, " was never initialized; does its `initialize` call super?");
  }
  fail_type(mrb, value, text(name.find_first_of("AEIOU") == 0 ? "an " : "a ", name));
}

}  // namespace gmr::ruby
