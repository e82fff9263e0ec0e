#include "script/compiler.hpp"

#include <mruby/class.h>
#include <mruby/dump.h>
#include <mruby/error.h>
#include <mruby/irep.h>
#include <mruby/proc.h>
#include <mruby/variable.h>

#include <algorithm>

#include "script/call.hpp"
#include "script/compiler/translate.hpp"

namespace gmr::ruby {
namespace {

std::string with_unix_lines(std::string_view source) {
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  std::string lines;
  for (std::size_t end = 0; (end = source.find("\r\n")) != std::string_view::npos;) {
    lines += source.substr(0, end);
    source.remove_prefix(end + 1);
  }
  return lines += source;
}

[[noreturn]] void raise_syntax_error(Vm& vm, const ScriptError& fault) {
  mrb_state* mrb = vm.mrb();
  const mrb_value error = mrb_exc_new_str(mrb, E_SYNTAX_ERROR, to_ruby(mrb, fault.message));
  call(vm, error, "set_backtrace", std::vector{text(fault.file, ":", fault.line)});
  mrb_iv_set(mrb, error, vm.symbol("column"), mrb_fixnum_value(fault.column));
  mrb_iv_set(mrb, error, vm.symbol("length"), mrb_fixnum_value(fault.length));
  mrb_exc_raise(mrb, error);
  __builtin_unreachable();
}

}  // namespace

std::variant<std::string, ScriptError> compile_to_bytecode(std::string_view source,
                                                           const std::string& name) {
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    return ScriptError{"SyntaxError", "this file is UTF-16; save it as UTF-8", name, 1};
  }
  // To Ruby it is one line, so a comment at its top would hide all of it.
  if (source.find('\n') == source.npos && std::ranges::count(source, '\r') > 1) {
    return ScriptError{"SyntaxError", "this file's lines end in CR alone; save it with LF or CRLF",
                       name, 1};
  }
  auto result = compiler::translate({with_unix_lines(source), name});
  if (const auto* error = std::get_if<compiler::SyntaxError>(&result)) {
    return ScriptError{"SyntaxError", error->message, name, error->line, {}, "",
                       error->column, error->length};
  }
  return std::move(std::get<compiler::Translation>(result).bytecode);
}

mrb_value compile(Vm& vm, std::string_view source, const std::string& name) {
  const auto result = compile_to_bytecode(source, name);
  if (const auto* error = std::get_if<ScriptError>(&result)) raise_syntax_error(vm, *error);
  return from_bytecode(vm, std::get<std::string>(result), name);
}

bool is_unfinished(std::string_view source) {
  const auto result = compiler::translate({source, "(console)"});
  const auto* error = std::get_if<compiler::SyntaxError>(&result);
  return error != nullptr && error->is_unfinished;
}

mrb_value from_bytecode(Vm& vm, std::string_view bytecode, const std::string& name) {
  mrb_state* mrb = vm.mrb();
  RProc* code = mrb_proc_new(mrb, nullptr);
  code->body.irep = mrb_read_irep_buf(mrb, bytecode.data(), bytecode.size());
  if (code->body.irep == nullptr) fail(Fault::file, "the compiled script ", name, " is damaged");
  // It has nothing to do with the scope that is running now.
  code->upper = nullptr;
  code->flags |= MRB_PROC_SCOPE;
  MRB_PROC_SET_TARGET_CLASS(code, mrb->object_class);
  if (on_script_loaded != nullptr) on_script_loaded(mrb, mrb_obj_value(code));
  return mrb_obj_value(code);
}

mrb_value run_top_level(Vm& vm, mrb_value code) {
  mrb_set_default_visibility(mrb_proc_ptr(code), MRB_PRIVATE);
  return mrb_yield_with_class(vm.mrb(), code, 0, nullptr, vm.main(), vm.mrb()->object_class);
}

}  // namespace gmr::ruby
