#include <cstdlib>

#include "engine/engine.hpp"
#include "script/binder.hpp"

namespace gmr {
namespace {

using namespace ruby;

const char* this_platform() {
#if defined(__EMSCRIPTEN__)
  return "web";
#elif defined(_WIN32)
  return "windows";
#elif defined(__APPLE__)
  return "macos";
#else
  return "linux";
#endif
}

// A game may go by any of these, so its replay is told what it was told.

std::string platform(Readings& readings) {
  return readings.read("platform", [] { return std::string(this_platform()); });
}

std::string build_type(RunState& state, Readings& readings) {
  return readings.read("build", [&] { return text(state.development ? "debug" : "release"); });
}

bool compiled_scripts(RunState& state, Readings& readings) {
  return readings.read("compiled", [&] { return text(state.compiled_scripts ? "yes" : "no"); }) ==
         "yes";
}

template <std::string GpuInfo::*Field>
std::string gpu(Renderer& renderer, Readings& readings) {
  return readings.read("gpu", [&] { return renderer.info().*Field; });
}

mrb_value stats(Engine& engine, Vm& vm, Readings& readings) {
  mrb_state* mrb = vm.mrb();
  const mrb_value figures = engine.stats();
  if (!readings.on) return figures;
  for (const Symbol name : from_ruby<std::vector<Symbol>>(mrb, call(vm, figures, "keys"))) {
    const mrb_value figure = call(vm, figures, "[]", name);
    const std::string answer = readings.read(text("stats ", name_from(mrb, to_ruby(mrb, name))),
                                             [&] { return text(from_ruby<double>(mrb, figure)); });
    const mrb_value number = to_ruby(mrb, std::strtod(answer.c_str(), nullptr));
    call(vm, figures, "[]=", name, mrb_float_p(figure) ? number : call(vm, number, "to_i"));
  }
  return figures;
}

void quit(RunState& state) { state.quit_requested = true; }
bool in_error_state(Engine& engine) { return engine.error().has_value(); }

mrb_value last_error(Engine& engine, Vm& vm) {
  const auto& error = engine.last_error();
  if (!error) return mrb_nil_value();
  return HashBuilder(vm.mrb())
      .set("class", error->class_name)
      .set("message", error->message)
      .set("file", error->file)
      .set("line", error->line)
      .set("backtrace", error->backtrace)
      .value();
}

void open_url(Desktop& desktop, Log& log, std::string_view url) {
  const std::string failure = desktop.open_url(url);
  // Raising would end a game on one machine that a replay of it gets through.
  if (!failure.empty()) log.warn(text("warning: cannot open ", url, ": ", failure));
}

std::size_t heap_limit(Vm& vm) { return vm.heap().limit(); }

void set_heap_limit(Vm& vm, std::size_t bytes) {
  constexpr std::size_t least = std::size_t{16} << 20;
  if (bytes < least) fail(Fault::range, "the heap limit must be at least ", least, " bytes");
  vm.heap().set_limit(bytes);
}

}  // namespace

void bind_system(Vm& vm) {
  Module(vm, "System")
      .function<&quit>("quit")
      .function<&platform>("platform")
      .function<&Desktop::locale>("locale")
      .property<&Desktop::clipboard, &Desktop::set_clipboard>("clipboard")
      .function<&open_url>("open_url")
      .function<&build_type>("build_type")
      .function<&compiled_scripts>("compiled_scripts?")
      .function<&Reload::under_way>("reloading?")
      .function<&gpu<&GpuInfo::vendor>>("gpu_vendor")
      .function<&gpu<&GpuInfo::renderer>>("gpu_renderer")
      .function<&gpu<&GpuInfo::gl_version>>("gl_version")
      .function<&gpu<&GpuInfo::glsl_version>>("glsl_version")
      .function<&in_error_state>("in_error_state?")
      .function<&last_error>("last_error")
      .function<&Engine::request_screenshot>("screenshot")
      .function<&stats>("stats")
      .property<&Watchdog::limit, &Watchdog::set_limit>("frame_time_limit")
      .property<&heap_limit, &set_heap_limit>("heap_limit");
  Module(vm, "").constant("VERSION", GMR_VERSION);
}

}  // namespace gmr
