#include "modules/input/input_state.hpp"
#include "modules/input/input_takers.hpp"
#include "modules/input/text_input.hpp"
#include "modules/text/overlay.hpp"
#include "script/binder.hpp"
#include "script/call.hpp"
#include "script/compiler.hpp"
#include "script/reflection.hpp"
#include "script/subsystem.hpp"
#include "script/values.hpp"

namespace gmr::bindings {
namespace {

using namespace ruby;

void fill(Overlay& overlay, double x, double y, double w, double h, Color color) {
  overlay.fill({x, y, w, h}, color);
}

void write(Overlay& overlay, std::string_view words, double x, double y, double size, Color color,
           Font* font, std::optional<double> wrap) {
  overlay.write(words, {x, y}, size, color, {.font = font, .wrap = wrap});
}

Vec2 measure(Overlay& overlay, std::string_view words, double size, Font* font,
             std::optional<double> wrap) {
  return overlay.measure(words, size, {.font = font, .wrap = wrap});
}

void request_text(TextInput& text_input, double x, double y, double w, double h) {
  text_input.request({x, y, w, h});
}
std::string composition(TextInput& text_input) { return text_input.composition().text; }

std::size_t line_count(Log& log) { return log.lines().size(); }
std::string_view line(Log& log, std::size_t index) { return log.lines().at(index).text; }
bool is_warning(Log& log, std::size_t index) { return log.lines().at(index).warning; }

// A game's top level, where its own classes win over the engine's.
mrb_value top_level_binding(Vm& vm) {
  return run_top_level(vm, compile(vm, "binding", "(console)"));
}

Symbol key_name(Vm& vm, Key key) { return {vm.symbol(name_of(key))}; }
Symbol known_key(Vm& vm, mrb_value name) {
  return key_name(vm, key_named(name_from(vm.mrb(), name)));
}

template <class... Arguments>
bool call_console(Vm& vm, std::string_view method, const Arguments&... arguments) {
  const Arena arena(vm.mrb());
  return mrb_test(call(vm, vm.module("Console"), method, arguments...));
}

bool takes(Vm& vm, const InputEvent& event) {
  using Kind = InputEvent::Kind;
  switch (event.kind) {
    case Kind::key_down: return call_console(vm, "__key_down", key_name(vm, event.key), false);
    case Kind::key_repeat: return call_console(vm, "__key_down", key_name(vm, event.key), true);
    case Kind::key_up: return call_console(vm, "__key_up", key_name(vm, event.key));
    case Kind::text: return call_console(vm, "__text", event.text);
    case Kind::mouse_wheel: return call_console(vm, "__wheel", event.y);
    default: return false;
  }
}

}  // namespace

// The console is written in Ruby. An exported game has it too, since a game may turn it on.
std::unique_ptr<Subsystem> bind_console(Vm& vm) {
  Module(vm, "Internal::Overlay")
      .function<&Overlay::size>("size")
      .function<&fill>("fill")
      .function<&write>("write")
      .function<&measure>("measure");
  Module(vm, "Internal::Terminal")
      .function<&line_count>("line_count")
      .function<&line>("line")
      .function<&is_warning>("warning?")
      .function<&Log::clear_lines>("clear")
      .function<&InputState::release_all>("take_keyboard")
      .function<&request_text>("request_text")
      .function<&composition>("composition")
      .function<&known_key>("key")
      .function<&is_unfinished>("unfinished?")
      .function<&top_level_binding>("top_level_binding")
      .function<&claim_hooks>("claim_hooks");

  vm.service<InputTakers>().add(InputTakers::Turn::console,
                                [&vm](const InputEvent& event) { return takes(vm, event); });
  vm.service<Phases>().join("console", [&vm](double /*dt*/) { call_console(vm, "__draw"); });
  return nullptr;
}

}  // namespace gmr::bindings
