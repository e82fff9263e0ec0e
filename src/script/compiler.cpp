#include "script/compiler.hpp"

#include <mruby/compile.h>
#include <mruby/dump.h>
#include <mruby/error.h>
#include <mruby/irep.h>
#include <mruby/proc.h>

#include "script/call.hpp"

// mruby declares it in a header that C++ cannot include with the others.
extern "C" int mrb_dump_irep(mrb_state* mrb, const mrb_irep* irep, uint8_t flags, uint8_t** bin,
                             size_t* bin_size);

namespace gmr::ruby {
namespace {

[[noreturn]] void raise_syntax_error(Vm& vm, std::string_view message, const std::string& place) {
  mrb_state* mrb = vm.mrb();
  const mrb_value error = mrb_exc_new_str(mrb, E_SYNTAX_ERROR, to_ruby(mrb, message));
  call(vm, error, "set_backtrace", std::vector{place});
  mrb_exc_raise(mrb, error);
  __builtin_unreachable();
}

std::string with_unix_lines(std::string_view source) {
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  std::string lines;
  for (std::size_t end = 0; (end = source.find("\r\n")) != std::string_view::npos;) {
    lines += source.substr(0, end);
    source.remove_prefix(end + 1);
  }
  return lines += source;
}

// Detaches the code from the scope that was running when it was compiled.
mrb_value at_top_level(mrb_state* mrb, RProc* code) {
  code->upper = nullptr;
  code->c = mrb->proc_class;
  code->flags |= MRB_PROC_SCOPE;
  MRB_PROC_SET_TARGET_CLASS(code, mrb->object_class);
  const mrb_value value = mrb_obj_value(code);
  mrb_gc_protect(mrb, value);
  return value;
}

std::string to_bytecode(Vm& vm, mrb_value code) {
  std::uint8_t* bytes = nullptr;
  std::size_t size = 0;
  if (mrb_dump_irep(vm.mrb(), mrb_proc_ptr(code)->body.irep, MRB_DUMP_DEBUG_INFO, &bytes, &size) !=
      MRB_DUMP_OK) {
    fail(Fault::state, "the script cannot be written as bytecode");
  }
  std::string bytecode(reinterpret_cast<const char*>(bytes), size);
  mrb_free(vm.mrb(), bytes);
  return bytecode;
}

struct Parse {
  Parse(mrb_state* mrb, std::string_view source, const std::string& name)
      : mrb(mrb), context(mrb_ccontext_new(mrb)) {
    context->capture_errors = true;
    mrb_ccontext_filename(mrb, context, name.c_str());
    parser = mrb_parse_nstring(mrb, source.data(), source.size(), context);
    if (parser == nullptr) throw std::bad_alloc();
  }
  Parse(const Parse&) = delete;
  Parse& operator=(const Parse&) = delete;
  ~Parse() {
    if (parser != nullptr) mrb_parser_free(parser);
    mrb_ccontext_free(mrb, context);
  }

  mrb_state* mrb;
  mrb_ccontext* context;
  mrb_parser_state* parser = nullptr;
};

}  // namespace

mrb_value compile(Vm& vm, std::string_view source, const std::string& name) {
  mrb_state* mrb = vm.mrb();
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    raise_syntax_error(vm, "this file is UTF-16; save it as UTF-8", name + ":1");
  }
  const Parse parse(mrb, with_unix_lines(source), name);
  RProc* code = parse.parser->nerr == 0 ? mrb_generate_code(mrb, parse.parser) : nullptr;
  if (code == nullptr) {
    mrb->exc = nullptr;
    const auto& first = parse.parser->error_buffer[0];
    raise_syntax_error(vm, first.message != nullptr ? first.message : "syntax error",
                       text(name, ":", first.lineno));
  }
  return at_top_level(mrb, code);
}

bool is_unfinished(Vm& vm, std::string_view source) {
  const Parse parse(vm.mrb(), source, "(console)");
  if (parse.parser->nerr == 0 || parse.parser->error_buffer[0].message == nullptr) return false;
  const std::string_view message = parse.parser->error_buffer[0].message;
  return message.find("end of file") != std::string_view::npos ||
         message.find("unexpected $end") != std::string_view::npos;
}

std::variant<std::string, ScriptError> compile_to_bytecode(Vm& vm, std::string_view source,
                                                           const std::string& name) {
  std::pair script{source, &name};
  const auto run = [](mrb_state* mrb, void* data) {
    const auto& [code, file] = *static_cast<decltype(script)*>(data);
    return compile(Vm::of(mrb), code, *file);
  };
  const Arena arena(vm.mrb());
  mrb_bool failed = false;
  const mrb_value result = mrb_protect_error(vm.mrb(), run, &script, &failed);
  if (!failed) return to_bytecode(vm, result);

  ScriptError error = describe_exception(vm.mrb(), result);
  vm.protect([&] {
    const auto place =
        from_ruby<std::string>(vm.mrb(), mrb_ary_entry(call(vm, result, "backtrace"), 0));
    error.line = std::stoi(place.substr(place.rfind(':') + 1));
  });
  return error;
}

mrb_value from_bytecode(Vm& vm, std::string_view bytecode, const std::string& name) {
  mrb_irep* irep = mrb_read_irep_buf(vm.mrb(), bytecode.data(), bytecode.size());
  if (irep == nullptr) fail(Fault::file, "the compiled script ", name, " is damaged");
  RProc* code = mrb_proc_new(vm.mrb(), irep);
  mrb_irep_decref(vm.mrb(), irep);
  return at_top_level(vm.mrb(), code);
}

mrb_value run_top_level(Vm& vm, mrb_value code) {
  return mrb_yield_with_class(vm.mrb(), code, 0, nullptr, vm.main(), vm.mrb()->object_class);
}

}  // namespace gmr::ruby
