#include "modules/input/text_input.hpp"

#include <gtest/gtest.h>

#include "modules/input/script_line.hpp"

namespace gmr {
namespace {

TEST(TextInput, IsWantedWhileTheGameReadsOrAFieldAsks) {
  TextInput input;
  EXPECT_FALSE(input.is_wanted());
  input.note_text_read();
  input.begin_frame(0.1, {});
  EXPECT_TRUE(input.is_wanted());
  input.begin_frame(0.2, {});
  EXPECT_FALSE(input.is_wanted());
  input.request({1, 2, 3, 4});
  EXPECT_TRUE(input.is_wanted());
  input.begin_frame(0, {});
  EXPECT_FALSE(input.is_wanted());
}

TEST(TextInput, ACaretInUiUnitsIsPlacedInTheWindow) {
  Screen screen;
  screen.set_virtual({400, 200}, false);
  screen.set_ui_height(100);
  TextInput input;
  input.request({10, 20, 1, 5}, screen);
  EXPECT_EQ(input.caret(), (Rect{40, 180, 4, 20}));
}

TEST(TextInput, ACompositionLastsAndIsShownByTheEngineOnlyIfByNoField) {
  TextInput input;
  const InputEvent event = parse_input_event(R"(composition "にほん" 1 2)");
  input.begin_frame(0, {&event, 1});
  input.begin_frame(0, {});
  EXPECT_EQ(input.composition().caret, 1);
  EXPECT_EQ(input.composition().selected, 2);
  EXPECT_TRUE(input.has_unshown_composition());
  input.request({});
  EXPECT_FALSE(input.has_unshown_composition());
}

}  // namespace
}  // namespace gmr
