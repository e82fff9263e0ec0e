#include "backends/sdl/input_devices.hpp"

#include <SDL3/SDL.h>
#include <gtest/gtest.h>

#include <set>

#include "backends/sdl/input_codes.hpp"
#include "modules/input/input_state.hpp"

namespace gmr {
namespace {

// A gamepad that SDL treats as real, plugged in for as long as this exists.
class VirtualPad {
 public:
  VirtualPad() {
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.naxes = SDL_GAMEPAD_AXIS_COUNT;
    description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    description.userdata = this;
    description.Rumble = [](void* self, Uint16 low, Uint16 /*high*/) {
      static_cast<VirtualPad*>(self)->rumble = low;
      return true;
    };
    joystick_ = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&description));
    EXPECT_NE(joystick_, nullptr) << SDL_GetError();
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;
  ~VirtualPad() {
    SDL_DetachVirtualJoystick(SDL_GetJoystickID(joystick_));
    SDL_CloseJoystick(joystick_);
  }

  void set(SDL_GamepadButton button, bool down) {
    SDL_SetJoystickVirtualButton(joystick_, button, down);
  }
  void move(SDL_GamepadAxis axis, Sint16 to) { SDL_SetJoystickVirtualAxis(joystick_, axis, to); }

  Uint16 rumble = 0;

 private:
  SDL_Joystick* joystick_;
};

class InputDevicesTest : public testing::Test {
 protected:
  InputDevicesTest() {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // Leaves out the real pads of whoever runs the tests.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    EXPECT_TRUE(SDL_InitSubSystem(SDL_INIT_VIDEO)) << SDL_GetError();
    devices.emplace();
  }
  ~InputDevicesTest() override {
    devices.reset();
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
  }

  void frame() {
    events.clear();
    for (SDL_Event event; SDL_PollEvent(&event);) {
      devices->translate(event, Affine::scaling({0.5, 0.25}), events);
    }
    input.begin_frame(events);
  }
  static void send(SDL_Event event) { SDL_PushEvent(&event); }

  std::optional<InputDevices> devices;
  std::vector<InputEvent> events;
  InputState input;
};

TEST_F(InputDevicesTest, APadPluggedInDuringPlayAnswers) {
  frame();
  EXPECT_FALSE(input.pads()[0].connected());
  VirtualPad pad;
  frame();
  EXPECT_TRUE(input.pads()[0].connected());

  pad.set(SDL_GAMEPAD_BUTTON_SOUTH, true);
  pad.move(SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
  pad.move(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, SDL_JOYSTICK_AXIS_MAX);
  frame();
  EXPECT_TRUE(input.pad_button(PadButton::a, 0).pressed);
  EXPECT_TRUE(input.pad_button(PadButton::left_stick_left).pressed);
  EXPECT_TRUE(input.pad_button(PadButton::right_trigger).pressed);
  EXPECT_FALSE(input.pad_button(PadButton::left_trigger).down);
  EXPECT_EQ(input.pad_axis(PadAxis::left_x), -1);
}

TEST_F(InputDevicesTest, UnpluggingReleasesWhatWasHeld) {
  std::optional<VirtualPad> pad(std::in_place);
  frame();
  pad->set(SDL_GAMEPAD_BUTTON_START, true);
  pad->move(SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
  frame();
  pad.reset();
  frame();
  EXPECT_FALSE(input.pads()[0].connected());
  EXPECT_TRUE(input.pad_button(PadButton::start).released);
  EXPECT_EQ(input.pad_axis(PadAxis::left_y), 0);
  EXPECT_FALSE(devices->rumble(0, 1, 1, 1));
}

TEST_F(InputDevicesTest, PadsKeepTheirNumbersAndAFifthWaitsForOne) {
  std::array<std::optional<VirtualPad>, 5> pads;
  for (auto& pad : pads) pad.emplace();
  frame();
  pads[4]->set(SDL_GAMEPAD_BUTTON_EAST, true);
  frame();
  EXPECT_FALSE(input.pad_button(PadButton::b).down);

  pads[1].reset();
  frame();
  pads[3]->set(SDL_GAMEPAD_BUTTON_WEST, true);
  pads[4]->set(SDL_GAMEPAD_BUTTON_NORTH, true);
  frame();
  EXPECT_TRUE(input.pad_button(PadButton::x, 3).pressed);
  EXPECT_TRUE(input.pad_button(PadButton::y, 1).pressed);
}

TEST_F(InputDevicesTest, RumbleReachesThePad) {
  VirtualPad pad;
  frame();
  EXPECT_TRUE(devices->rumble(0, 1, 1, 0.5));
  EXPECT_EQ(pad.rumble, SDL_MAX_UINT16);
}

TEST_F(InputDevicesTest, MovesAreMappedToTheScreenAndMerged) {
  send({.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 1, .y = 1}});
  send({.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 100, .y = 100}});
  send({.motion = {.type = SDL_EVENT_MOUSE_MOTION, .which = SDL_TOUCH_MOUSEID}});
  frame();
  EXPECT_EQ(events.size(), 1);
  EXPECT_EQ(input.mouse(), (Vec2{50, 25}));
}

TEST_F(InputDevicesTest, FingersGetSmallNumbersThatAreUsedAgain) {
  const SDL_WindowID window = SDL_GetWindowID(SDL_CreateWindow("touch", 400, 800, 0));
  const auto finger = [&](SDL_EventType type, SDL_FingerID id) {
    send({.tfinger = {
              .type = type, .touchID = 1, .fingerID = id, .x = 0.5, .y = 1, .windowID = window}});
  };
  finger(SDL_EVENT_FINGER_DOWN, 700);
  finger(SDL_EVENT_FINGER_DOWN, 800);
  frame();
  finger(SDL_EVENT_FINGER_CANCELED, 700);
  finger(SDL_EVENT_FINGER_DOWN, 900);
  frame();
  ASSERT_EQ(input.touches().size(), 2);
  EXPECT_EQ(input.touches()[0].id, 1);
  EXPECT_EQ(input.touches()[1].id, 0);
  EXPECT_EQ(input.touches()[1].position, (Vec2{100, 200}));
}

TEST_F(InputDevicesTest, ACompositionIsReportedAndEndsWithTextInput) {
  frame();
  devices->set_system_types(true);
  send({.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = "にほん", .start = -1, .length = -1}});
  frame();
  using Kind = InputEvent::Kind;
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0], (InputEvent{.kind = Kind::composition, .text = "にほん", .caret = 3}));

  events.clear();
  devices->set_system_types(false);
  devices->catch_up({}, events);
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0], InputEvent{Kind::composition});
}

TEST(InputCodes, EveryPhysicalKeyHasOneScancode) {
  std::multiset<Key> keys;
  for (int code = 0; code < SDL_SCANCODE_COUNT; ++code) {
    if (const std::optional<Key> key = key_from_sdl(code)) keys.insert(*key);
  }
  for (int i = 0; i < static_cast<int>(Key::shift); ++i) {
    EXPECT_EQ(keys.count(static_cast<Key>(i)), 1) << name_of(static_cast<Key>(i));
  }
  EXPECT_EQ(key_from_sdl(SDL_SCANCODE_9), key_named("num_9"));
  EXPECT_EQ(key_from_sdl(SDL_SCANCODE_GRAVE), key_named("grave"));
  EXPECT_EQ(key_from_sdl(SDL_SCANCODE_RGUI), key_named("right_super"));
}

}  // namespace
}  // namespace gmr
