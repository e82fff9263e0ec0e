#pragma once

#include "modules/graphics/graphics.hpp"
#include "modules/text/text_painter.hpp"

namespace gmr {

// What the engine's own panels draw on: the whole window, in points, above the game and whatever
// its virtual resolution.
class Overlay {
 public:
  Overlay(TextPainter& painter, Log& log) : painter_(painter), graphics_(screen_, log) {}

  void begin_frame(const Screen& game);
  DrawList& list() { return graphics_.list(); }
  Vec2 size() const { return screen_.size().vec(); }

  void fill(const Rect& rect, Color color);
  // Returns the size that the text took.
  Vec2 write(std::string_view words, Vec2 at, double size, Color color,
             const TextStyle& style = {});
  Vec2 measure(std::string_view words, double size, const TextStyle& style = {});

 private:
  TextPainter& painter_;
  Screen screen_;
  Graphics graphics_;
};

// The panels' colours.
namespace theme {
inline constexpr Color panel{22, 24, 32, 255};
inline constexpr Color ink{232, 234, 240, 255};
inline constexpr Color faint{150, 156, 172, 255};
inline constexpr Color red{255, 122, 112, 255};
inline constexpr Color dark_red{110, 32, 36, 255};
inline constexpr Color yellow{255, 214, 112, 255};
inline constexpr Color blue{110, 176, 255, 255};
inline constexpr Color green{128, 222, 150, 255};
}  // namespace theme

}  // namespace gmr
