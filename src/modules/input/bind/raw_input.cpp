#include <algorithm>

#include "modules/graphics/graphics.hpp"
#include "modules/input/bind/controls.hpp"
#include "modules/input/bind/input.hpp"
#include "modules/input/rumbler.hpp"
#include "modules/input/text_input.hpp"
#include "script/binder.hpp"
#include "script/values.hpp"

namespace gmr::bindings {
namespace {

struct Rumble {
  double strength = 1;
  double duration = 0.2;
  std::optional<PadNumber> pad;
};

}  // namespace
}  // namespace gmr::bindings

template <>
struct gmr::ruby::Keywords<gmr::bindings::Rumble> {
  using Rumble = bindings::Rumble;
  static constexpr std::array list{keyword<&Rumble::strength>("strength"),
                                   keyword<&Rumble::duration>("duration"),
                                   keyword<&Rumble::pad>("pad")};
};

namespace gmr::bindings {
namespace {

using namespace ruby;

// Tests every control, without short-circuiting, so that a wrong name raises whatever the player is
// pressing.
template <class Control, class Test>
bool any(Vm& vm, mrb_value controls, Test test) {
  bool found = false;
  each_control<Control>(vm.mrb(), controls, [&](Control control) { found |= test(control); });
  return found;
}

template <bool Button::*Flag>
bool key_is(Vm& vm, InputState& input, mrb_value keys) {
  return any<Key>(vm, keys, [&](Key key) { return input.key(key).*Flag; });
}

bool key_repeated(Vm& vm, InputState& input, mrb_value keys) {
  return any<Key>(vm, keys, [&](Key key) { return input.key_repeated(key); });
}

template <bool Button::*Flag>
bool mouse_is(Vm& vm, InputState& input, std::optional<mrb_value> buttons) {
  const auto test = [&](MouseButton button) { return input.mouse_button(button).*Flag; };
  return buttons ? any<MouseButton>(vm, *buttons, test) : test(MouseButton::left);
}

template <bool Button::*Flag>
bool pad_is(Vm& vm, InputState& input, mrb_value buttons, std::optional<PadNumber> pad) {
  return any<PadButton>(
      vm, buttons, [&](PadButton which) { return input.pad_button(which, number_of(pad)).*Flag; });
}

Vec2 mouse(Vm& vm) { return vm.service<Screen>().to_ui(vm.service<InputState>().mouse()); }

Vec2 in_world(Vm& vm, Vec2 in_ui) {
  const Camera* camera = vm.service<Graphics>().current_camera();
  return camera != nullptr ? camera->screen_to_world(in_ui) : in_ui;
}

Vec2 mouse_in_world(Vm& vm) { return in_world(vm, mouse(vm)); }

std::vector<Vec2> clicks(Vm& vm, InputState& input, std::optional<mrb_value> buttons) {
  std::array<bool, mouse_button_count> wanted{};
  const auto want = [&](MouseButton button) { wanted[static_cast<std::size_t>(button)] = true; };
  buttons ? each_control<MouseButton>(vm.mrb(), *buttons, want) : want(MouseButton::left);
  std::vector<Vec2> places;
  for (const Click& click : input.clicks()) {
    if (!wanted[static_cast<std::size_t>(click.button)]) continue;
    places.push_back(vm.service<Screen>().to_ui(click.position));
  }
  return places;
}

std::vector<Vec2> clicks_in_world(Vm& vm, InputState& input, std::optional<mrb_value> buttons) {
  std::vector<Vec2> places = clicks(vm, input, buttons);
  for (Vec2& place : places) place = in_world(vm, place);
  return places;
}

std::string typed_text(InputState& input, TextInput& text_input) {
  text_input.note_text_read();
  return input.text();
}

std::optional<char32_t> take_typed_character(InputState& input, TextInput& text_input) {
  text_input.note_text_read();
  return input.take_character();
}

std::string composition(TextInput& text_input) {
  text_input.note_composition_read();
  return text_input.composition().text;
}

template <Vec2 (*Point)(Vm&), double Vec2::*Axis>
double coordinate(Vm& vm) {
  return Point(vm).*Axis;
}

std::vector<std::vector<double>> touches(InputState& input, Screen& screen) {
  std::vector<std::vector<double>> rows;
  for (const Touch& touch : input.touches()) {
    const Vec2 at = screen.to_ui(touch.position);
    rows.push_back({static_cast<double>(touch.id), at.x, at.y});
  }
  return rows;
}

std::vector<int> gamepads(InputState& input) {
  std::vector<int> numbers;
  for (int pad = 0; pad < max_pads; ++pad) {
    if (input.pads()[static_cast<std::size_t>(pad)].connected()) numbers.push_back(pad);
  }
  return numbers;
}

double pad_axis(InputState& input, PadAxis axis, std::optional<PadNumber> pad) {
  return input.pad_axis(axis, number_of(pad));
}

void rumble(Rumbler& pads, const Rumble& how) {
  not_negative(how.strength, "strength");
  not_negative(how.duration, "duration");

  for (int pad = 0; pad < max_pads; ++pad) {
    if (number_of(how.pad).value_or(pad) != pad) continue;
    pads.rumble(pad, how.strength, how.duration);
  }
}

// KEY_SPACE is :space, and KEY_RETURN is :enter, which is what Input.key_pressed gives.
template <class Control>
void define_constants(Module& input, std::string_view prefix,
                      std::span<const std::string_view> names, Control (*named)(std::string_view)) {
  for (const std::string_view name : names) {
    std::string constant = text(prefix, name);
    std::transform(constant.begin(), constant.end(), constant.begin(),
                   [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; });
    input.constant(constant, named(name));
  }
}

}  // namespace

void bind_raw_input(Vm& vm) {
  Module input(vm, "Input");
  input.function<&key_is<&Button::down>>("key_down?")
      .function<&key_is<&Button::pressed>>("key_pressed?")
      .function<&key_is<&Button::released>>("key_released?")
      .function<&key_repeated>("key_repeated?")
      .function<&InputState::take_key>("key_pressed")
      .function<&take_typed_character>("char_pressed")
      .function<&typed_text>("text")
      .function<&composition>("composition")
      .function<&mouse_is<&Button::down>>("mouse_down?")
      .function<&mouse_is<&Button::pressed>>("mouse_pressed?")
      .function<&mouse_is<&Button::released>>("mouse_released?")
      .function<&mouse>("mouse_position")
      .function<&coordinate<&mouse, &Vec2::x>>("mouse_x")
      .function<&coordinate<&mouse, &Vec2::y>>("mouse_y")
      .function<&mouse_in_world>("mouse_world_position")
      .function<&coordinate<&mouse_in_world, &Vec2::x>>("mouse_world_x")
      .function<&coordinate<&mouse_in_world, &Vec2::y>>("mouse_world_y")
      .function<&clicks>("clicks")
      .function<&clicks_in_world>("world_clicks")
      .function<&InputState::wheel>("mouse_wheel")
      .function<&touches>("__touches")
      .function<&gamepads>("gamepads")
      .function<&pad_is<&Button::down>>("gamepad_down?")
      .function<&pad_is<&Button::pressed>>("gamepad_pressed?")
      .function<&pad_is<&Button::released>>("gamepad_released?")
      .function<&pad_axis>("gamepad_axis")
      .property<&InputState::dead_zone, &InputState::set_dead_zone>("dead_zone")
      .function<&rumble>("rumble");
  define_constants(input, "KEY_", key_names(), &key_named);
  define_constants(input, "MOUSE_", mouse_button_names(), &mouse_button_named);
}

}  // namespace gmr::bindings
