#include "modules/input/desktop.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "base/error.hpp"
#include "modules/input/script_line.hpp"

namespace gmr {
namespace {

struct FakeSystem final : SystemDesktop {
  std::string clipboard() override { return text; }
  void set_clipboard(const std::string& copied) override { text = copied; }
  std::string locale() override { return ""; }
  std::string key_label(Key key) override { return key == Key::q ? "A" : key == Key::e ? "E" : ""; }
  std::string open_url(const std::string& url) override {
    opened.push_back(url);
    return "";
  }

  std::string text;
  std::vector<std::string> opened;
};

class DesktopTest : public testing::Test {
 protected:
  DesktopTest() { desktop.connect(&system); }

  FakeSystem system;
  Desktop desktop;
};

TEST_F(DesktopTest, AnAddressReachesTheSystemEscapedOrNotAtAll) {
  desktop.open_url("HTTPS://example.com/Zoë \"a\"?b=%20");
  EXPECT_THROW(desktop.open_url("file:///a"), Error);
  desktop.connect(nullptr);
  desktop.open_url("https://example.com/unopened");
  EXPECT_EQ(system.opened,
            std::vector<std::string>{"https://example.com/Zo%C3%AB%20%22a%22?b=%20"});
}

TEST_F(DesktopTest, TheClipboardIsReadOnceAFrameAndOnlyItsChangesAreEvents) {
  int events = 0;
  desktop.on_event = [&](const InputEvent& /*event*/) { ++events; };
  system.text = "a";
  EXPECT_EQ(desktop.clipboard(), "a");
  desktop.begin_frame();
  EXPECT_EQ(desktop.clipboard(), "a");
  system.text = "b\r\n";
  EXPECT_EQ(desktop.clipboard(), "a");
  desktop.begin_frame();
  EXPECT_EQ(desktop.clipboard(), "b\n");
  EXPECT_EQ(events, 2);
}

TEST_F(DesktopTest, AReplayGetsTheKeyLabelsThatDifferFromAUsLayout) {
  Desktop replay;
  int events = 0;
  desktop.on_event = [&](const InputEvent& event) {
    ++events;
    replay.take(parse_input_event(format_input_event(event)));
  };
  for (Desktop* each : {&desktop, &desktop, &replay}) {
    EXPECT_EQ(each->key_label(Key::q), "A");
    EXPECT_EQ(each->key_label(Key::e), "E");
    EXPECT_EQ(each->key_label(Key::space), "Space");
  }
  EXPECT_EQ(events, 1);
}

TEST_F(DesktopTest, AnUnknownLocaleIsEnglish) { EXPECT_EQ(desktop.locale(), "en-US"); }

}  // namespace
}  // namespace gmr
