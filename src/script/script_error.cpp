#include "script/script_error.hpp"

#include <mruby/array.h>
#include <mruby/error.h>
#include <mruby/string.h>
#include <mruby/variable.h>

#include "script/call.hpp"

namespace gmr::ruby {
namespace {

struct Description {
  mrb_value exception;
  ScriptError error;
};

// modules/core/errors.rb does the work, and answers with the fields in order.
mrb_value ask_ruby(mrb_state* mrb, void* data) {
  auto& [exception, error] = *static_cast<Description*>(data);
  Vm& vm = Vm::of(mrb);
  try {
    const mrb_value fields = call(vm, vm.module("Internal::Errors"), "describe", exception);
    const auto field = [&](int index) { return mrb_ary_entry(fields, index); };
    error.message = from_ruby<std::string>(mrb, field(0));
    error.file = from_ruby<std::string>(mrb, field(1));
    error.line = from_ruby<int>(mrb, field(2));
    error.backtrace = from_ruby<std::vector<std::string>>(mrb, field(3));
    error.hint = from_ruby<std::string>(mrb, field(4));
  } catch (const std::exception&) {
    raise_current_exception(mrb);
  }
  return mrb_nil_value();
}

}  // namespace

ScriptError describe_exception(mrb_state* mrb, mrb_value exception) {
  if (!mrb_exception_p(exception)) {
    return {"LocalJumpError", "a break or return had nowhere to go", "", 0, {}, ""};
  }
  // An exhausted heap must still leave room to say so.
  Heap& heap = Vm::of(mrb).heap();
  const std::size_t limit = heap.limit();
  heap.set_limit(SIZE_MAX);

  Description description{exception, {}};
  description.error.class_name = short_name(mrb, mrb_obj_class(mrb, exception));
  if (auto* message = mrb_exc_ptr(exception)->mesg; message != nullptr) {
    const mrb_value value = mrb_obj_value(message);
    if (mrb_string_p(value)) description.error.message = from_ruby<std::string>(mrb, value);
  }
  // compiler.cpp leaves these on a SyntaxError.
  for (const auto& [name, field] :
       {std::pair{"column", &ScriptError::column}, {"length", &ScriptError::length}}) {
    const mrb_value value = mrb_iv_get(mrb, exception, mrb_intern_cstr(mrb, name));
    if (mrb_integer_p(value)) description.error.*field = static_cast<int>(mrb_integer(value));
  }
  mrb_protect_error(mrb, &ask_ruby, &description, nullptr);

  heap.set_limit(limit);
  return description.error;
}

}  // namespace gmr::ruby
