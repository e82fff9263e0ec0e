#include "modules/input/input_script.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/error.hpp"
#include "modules/input/input_state.hpp"

namespace gmr {
namespace {

using Kind = InputEvent::Kind;

InputScript parse(std::string_view script) { return InputScript::parse(script, "run.input"); }

std::string refusal(std::string_view script) {
  try {
    parse(script);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

InputEvent random_event(std::mt19937& random) {
  const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
  const auto within = [&](double size) {
    return std::uniform_real_distribution(-size, size)(random);
  };
  const auto kind = static_cast<Kind>(below(static_cast<std::size_t>(Kind::resize) + 1));
  InputEvent event{kind};
  if (kind <= Kind::key_repeat) event.key = static_cast<Key>(below(key_count - 3));
  if (kind == Kind::locale) event.text = "pt-BR";
  if (kind == Kind::composition) {
    event.text = "한글";
    event.caret = below(2);
    event.selected = below(2);
  }
  if (kind == Kind::text || kind == Kind::clipboard) {
    for (int i = below(9); i > 0; --i) event.text += static_cast<char>(random());
  }
  if (kind == Kind::mouse_down || kind == Kind::mouse_up) {
    event.mouse_button = static_cast<MouseButton>(below(mouse_button_count));
  }
  if (kind == Kind::mouse_move || kind == Kind::touch_down || kind == Kind::touch_move) {
    event.x = within(5000);
    event.y = within(1e-6);
  }
  if (kind == Kind::mouse_wheel) event.y = within(3);
  if (kind == Kind::pad_down || kind == Kind::pad_up) {
    event.pad_button = static_cast<PadButton>(below(pad_button_count));
  }
  if (kind == Kind::pad_axis) {
    event.pad_axis = static_cast<PadAxis>(below(pad_axis_count));
    event.x = within(1);
  }
  if (kind >= Kind::pad_down && kind <= Kind::pad_disconnected) event.pad = below(max_pads);
  if (kind >= Kind::touch_down && kind <= Kind::touch_up) event.touch = below(10);
  if (kind == Kind::safe_area) event.insets = {0, 47, 16384, 34};
  if (kind == Kind::resize) event.x = event.y = 1 + below(4000);
  return event;
}

TEST(InputScript, ReadsABomCrlfCommentsAndAnyOrder) {
  const InputScript script = parse(
      "\xEF\xBB\xBF# a round\r\n\r\n12\tmouse_move 100 50.5 # aim\r\n10 key_down right#go\r\n"
      "10 text hello, #1  # greet\n10 text a#b \r\n3 seed 7\n10 key_up shift");
  ASSERT_EQ(script.events(10).size(), 4);
  EXPECT_EQ(script.events(10)[0].key, Key::right);
  EXPECT_EQ(script.events(10)[1].text, "hello,");
  EXPECT_EQ(script.events(10)[2].text, "a#b");
  EXPECT_EQ(script.events(10)[3].key, Key::left_shift);
  EXPECT_EQ(script.events(12)[0].y, 50.5);
  EXPECT_TRUE(script.events(11).empty());
  EXPECT_EQ(script.seed(), 7);
  EXPECT_EQ(script.last_frame(), 12);
  EXPECT_FALSE(script.is_recording());
}

TEST(InputScript, ADtHoldsUntilTheNext) {
  const InputScript script = parse("5 dt 0.02\n9 dt 0.5\n");
  EXPECT_FALSE(script.dt(4));
  EXPECT_EQ(script.dt(5), 0.02);
  EXPECT_EQ(script.dt(8), 0.02);
  EXPECT_EQ(script.dt(1000), 0.5);
}

TEST(InputScript, NamesTheFileTheLineAndTheCause) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"2 key_down spcae", "did you mean :space?"},
      {"2 keydown a", "did you mean :key_down?"},
      {"2 key_down", "the key is missing"},
      {"2 key_down a b", "did not expect \"b\""},
      {"2", "the event is missing"},
      {"key_down a", "the frame must be a whole number"},
      {"-1 key_down a", "the frame must be a whole number"},
      {"0 key_down a", "frames count from 1"},
      {"2 mouse_move 1 nan", "y must be a number"},
      {"2 mouse_move 1px 2", "x must be a number"},
      {"2 pad_axis left_x 2", "from -1 to 1"},
      {"2 pad_down a 4", "from 0 to 3"},
      {"2 dt -1", "dt must be a number"},
      {"2 seed 5", "one seed"},
      {"2 locale pl_PL", "such as en or pt-BR"},
      {R"(2 composition "ab" 3)", "the caret"},
      {"2 resize 0 10", "the width"},
      {"2 text \"open", "no closing quote"},
      {R"(2 text "\q")", "the escapes"},
  };
  for (const auto& [line, cause] : cases) {
    const std::string message = refusal(text("seed 1\n", line, "\n"));
    EXPECT_TRUE(message.starts_with("run.input:2: ")) << message;
    EXPECT_NE(message.find(cause), std::string::npos) << message;
  }
}

TEST(InputScript, RefusesANewerFormatAndUtf16) {
  EXPECT_NE(refusal("# gmr recording, version 3\n").find("newer gmr"), std::string::npos);
  EXPECT_NE(refusal("\xFF\xFE#").find("UTF-16"), std::string::npos);
}

TEST(InputRecorder, EveryEventAndNumberReadsBackExactly) {
  std::mt19937 random(1);
  std::vector<std::pair<double, std::vector<InputEvent>>> frames(500);
  std::string file = InputRecorder::header(UINT64_MAX);
  std::int64_t number = 0;
  for (auto& [dt, events] : frames) {
    dt = std::uniform_real_distribution(0.0, 0.05)(random);
    for (auto i = random() % 8; i > 0; --i) events.push_back(random_event(random));
    file += InputRecorder::frame(++number, dt, events);
  }

  const InputScript script = parse(file);
  EXPECT_TRUE(script.is_recording());
  EXPECT_EQ(script.seed(), UINT64_MAX);
  EXPECT_EQ(script.last_frame(), number);
  number = 0;
  for (const auto& [dt, events] : frames) {
    EXPECT_EQ(script.dt(++number), dt);
    EXPECT_TRUE(std::ranges::equal(script.events(number), events)) << "frame " << number;
  }
}

TEST(InputRecorder, AFileCutAnywhereGivesNoWrongValue) {
  const InputEvent move{.kind = Kind::mouse_move, .x = 123.25, .y = 456.5};
  std::string file = InputRecorder::header(7);
  const std::size_t header_size = file.size();
  file += InputRecorder::frame(1, 1.0 / 60, {&move, 1});
  for (std::size_t size = header_size; size <= file.size(); ++size) {
    const InputScript script = parse(file.substr(0, size));
    EXPECT_EQ(script.dt(1).value_or(1.0 / 60), 1.0 / 60);
    EXPECT_EQ(script.events(1).size(), size == file.size() ? 1 : 0);
  }
}

TEST(InputScript, ADamagedFileIsRefusedOrPlays) {
  std::mt19937 random(2);
  int played = 0;
  for (int round = 0; round < 3000; ++round) {
    const InputEvent events[] = {random_event(random), random_event(random)};
    std::string file = InputRecorder::frame(1, 0.02, events);
    file[random() % file.size()] = "\"\\# \n-9e\0\xff"[random() % 10];
    const std::string message = refusal(file);
    if (message == "accepted") {
      InputState().begin_frame(parse(file).events(1));
      ++played;
    } else {
      EXPECT_TRUE(message.starts_with("run.input:")) << message;
    }
  }
  EXPECT_GT(played, 0);
}

}  // namespace
}  // namespace gmr
