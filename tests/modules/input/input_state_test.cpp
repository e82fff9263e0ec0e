#include "modules/input/input_state.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "modules/input/script_line.hpp"

namespace gmr {
namespace {

constexpr Button idle{};
constexpr Button held{.down = true};
constexpr Button pressed{.down = true, .pressed = true};
constexpr Button released{.released = true};
constexpr Button tapped{.pressed = true, .released = true};

class InputStateTest : public testing::Test {
 protected:
  void frame(std::initializer_list<std::string_view> lines = {}) {
    std::vector<InputEvent> events;
    for (const std::string_view line : lines) events.push_back(parse_input_event(line));
    input.begin_frame(events);
  }

  InputState input;
};

TEST_F(InputStateTest, AKeyIsPressedHeldAndReleased) {
  frame({"key_down space"});
  EXPECT_EQ(input.key(Key::space), pressed);
  frame({"key_down space"});
  EXPECT_EQ(input.key(Key::space), held);
  frame({"key_up space"});
  EXPECT_EQ(input.key(Key::space), released);
  frame({"key_up space"});
  EXPECT_EQ(input.key(Key::space), idle);
}

TEST_F(InputStateTest, ATapWithinAFrameCounts) {
  frame({"key_down a", "key_up a", "mouse_down right", "mouse_up right", "pad_down b", "pad_up b"});
  EXPECT_EQ(input.key(Key::a), tapped);
  EXPECT_EQ(input.mouse_button(MouseButton::right), tapped);
  EXPECT_EQ(input.pad_button(PadButton::b), tapped);
}

TEST_F(InputStateTest, LettingGoAndPressingAgainWithinAFrameShowsBoth) {
  frame({"key_down a"});
  frame({"key_up a", "key_down a"});
  EXPECT_EQ(input.key(Key::a), (Button{true, true, true}));
}

TEST_F(InputStateTest, ShiftIsReleasedWithTheLastOfItsKeys) {
  frame({"key_down left_shift", "key_down right_shift"});
  frame({"key_up left_shift"});
  EXPECT_EQ(input.key(Key::shift), held);
  frame({"key_up right_shift"});
  EXPECT_EQ(input.key(Key::shift), released);
}

TEST_F(InputStateTest, LosingFocusReleasesEverything) {
  frame({"key_down w", "touch_down 3 1 1", "pad_down a 2", "pad_axis left_x 1"});
  frame({"focus_lost"});
  EXPECT_FALSE(input.focused());
  EXPECT_EQ(input.key(Key::w), released);
  EXPECT_EQ(input.mouse_button(MouseButton::left), released);
  EXPECT_EQ(input.pad_button(PadButton::a), released);
  EXPECT_EQ(input.pad_axis(PadAxis::left_x), 0);
  EXPECT_TRUE(input.touches().empty());
}

TEST_F(InputStateTest, ReleaseAllShowsInTheNextFrame) {
  frame({"key_down w"});
  input.release_all();
  frame();
  EXPECT_EQ(input.key(Key::w), released);
}

TEST_F(InputStateTest, TextIsDecodedAndBadBytesAreReplaced) {
  frame({"text aé", R"(text "🎮\xff\xe2\x82")"});
  for (const char32_t code : {U'a', U'é', U'🎮', U'\uFFFD', U'\uFFFD'}) {
    EXPECT_EQ(input.take_character(), code);
  }
  EXPECT_FALSE(input.take_character());
}

TEST_F(InputStateTest, OnlyTheFirstTouchIsTheMouse) {
  frame({"touch_down 0 10 20", "touch_down 1 30 40"});
  EXPECT_EQ(input.mouse(), (Vec2{10, 20}));
  EXPECT_EQ(input.mouse_button(MouseButton::left), pressed);
  frame({"touch_up 0", "touch_move 1 50 60", "touch_move 9 0 0"});
  EXPECT_EQ(input.mouse(), (Vec2{10, 20}));
  EXPECT_EQ(input.mouse_button(MouseButton::left), released);
  ASSERT_EQ(input.touches().size(), 1);
  EXPECT_EQ(input.touches()[0].position, (Vec2{50, 60}));
}

TEST_F(InputStateTest, TheDeadZoneIsRoundAndLeavesNoStep) {
  frame({"pad_axis left_x 0.1", "pad_axis left_y 0.1", "pad_axis right_x 0.6"});
  EXPECT_EQ(input.pad_axis(PadAxis::left_x), 0);
  EXPECT_NEAR(input.pad_axis(PadAxis::right_x), 0.5, 1e-12);
  frame({"pad_axis left_y 0.99"});
  EXPECT_NEAR(input.pad_axis(PadAxis::left_x), 0.1, 1e-3);
  EXPECT_THROW(input.set_dead_zone(1), Error);
}

TEST_F(InputStateTest, AStickThatTremblesAtTheEdgeMakesOnePress) {
  frame({"pad_axis left_x -0.51"});
  EXPECT_EQ(input.pad_button(PadButton::left_stick_left), pressed);
  frame({"pad_axis left_x -0.48", "pad_axis left_x -0.52"});
  EXPECT_EQ(input.pad_button(PadButton::left_stick_left), held);
  frame({"pad_axis left_x 1"});
  EXPECT_EQ(input.pad_button(PadButton::left_stick_left), released);
  EXPECT_EQ(input.pad_button(PadButton::left_stick_right), pressed);
}

TEST_F(InputStateTest, PressingADirectionMovesItsAxis) {
  frame({"pad_down right_trigger", "pad_down left_stick_up", "pad_up left_stick_down"});
  EXPECT_EQ(input.pad_axis(PadAxis::right_trigger), 1);
  EXPECT_EQ(input.pad_axis(PadAxis::left_y), -1);
}

}  // namespace
}  // namespace gmr
