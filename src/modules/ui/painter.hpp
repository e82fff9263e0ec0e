#pragma once

#include "base/function_ref.hpp"
#include "modules/graphics/effects/draw_blocks.hpp"
#include "modules/input/text_input.hpp"
#include "modules/ui/interaction.hpp"

namespace gmr::ui {

// Draws nodes that have been placed.
class Painter {
 public:
  struct Context {
    Graphics& graphics;
    DrawBlocks& blocks;
    TextPainter& text;
    TextInput& text_input;
    const Screen& screen;
    const Feedback& feedback;
    NodeKey focus;
    double seconds;
    // Runs the block of a `custom`. It may raise.
    FunctionRef<void(const Node&, const Rect&)> draw_custom;
  };

  explicit Painter(const Context& context) : context_(context), brush_(context.graphics) {}

  void draw_tree(Node& root);
  // Draws a faint copy of a node, moved by `offset`.
  void draw_ghost(Node& node, Vec2 offset);
  void draw_tooltip(const Node& node, const Rect& area);
  // For the developer: every rect, and the padding inside it.
  void draw_outlines(std::span<Node* const> nodes);

 private:
  enum class State : std::uint8_t { normal, hovered, pressed, disabled };

  State state_of(const Node& node) const;
  void draw(Node& node);
  void draw_children(Node& node);
  void draw_background(const Node& node, State state);
  void draw_button_fill(const Node& node, State state);
  void draw_content(Node& node, State state);
  void draw_rings(const Node& node);
  void draw_caption(const Node& node, const Caption& caption, const Rect& rect, double place,
                    Color color);
  void draw_image(const Node& node);
  void draw_bar(const Node& node, const Rect& rect, double share);
  void draw_button(const Node& node);
  void draw_toggle(Node& node, const Rect& control);
  void draw_slider(Node& node, State state);
  void draw_select(const Node& node, const Rect& control);
  void draw_binding(const Node& node, const Rect& control);
  void draw_custom(const Node& node);
  void draw_field(Node& node);
  void draw_field_marks(Node& node, double origin, std::size_t caret);
  void draw_thumb(const Node& scroll, State state);

  Context context_;
  Brush brush_;
  std::optional<Rect> clip_;
  bool is_ghost_ = false;
};

}  // namespace gmr::ui
