#include "engine/engine.hpp"
#include "script/binder.hpp"

namespace gmr {
namespace {

using namespace ruby;

const char* platform() {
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

void quit(RunState& state) { state.quit_requested = true; }
const char* build_type(RunState& state) { return state.development ? "debug" : "release"; }
bool in_error_state(Engine& engine) { return engine.error().has_value(); }

template <std::string GpuInfo::*Field>
std::string gpu(Renderer& renderer) {
  return renderer.info().*Field;
}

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
      .function<&RunState::compiled_scripts>("compiled_scripts?")
      .function<&Reload::under_way>("reloading?")
      .function<&gpu<&GpuInfo::vendor>>("gpu_vendor")
      .function<&gpu<&GpuInfo::renderer>>("gpu_renderer")
      .function<&gpu<&GpuInfo::gl_version>>("gl_version")
      .function<&gpu<&GpuInfo::glsl_version>>("glsl_version")
      .function<&in_error_state>("in_error_state?")
      .function<&last_error>("last_error")
      .function<&Engine::request_screenshot>("screenshot")
      .function<&Engine::stats>("stats")
      .property<&Watchdog::limit, &Watchdog::set_limit>("frame_time_limit")
      .property<&heap_limit, &set_heap_limit>("heap_limit");
  Module(vm, "").constant("VERSION", GMR_VERSION);
}

}  // namespace gmr
