#pragma once

#include "modules/ui/node.hpp"

// The sizes of widgets, and where their parts are. Layout, painting and the pointer all ask here.

namespace gmr::ui {

// The size that a widget wants when it may be `width` wide.
Vec2 natural_size(Node& node, double width);

// What is inside a control's padding.
Rect inner_rect(const Node& node);

// The two sides of a toggle, slider, select or binding.
struct Halves {
  Rect text;
  Rect control;
};
Halves halves(Node& node);

// The stretch of a rect from `start` for `length`, measured from the side where lines start.
Rect stretch_of(const Rect& rect, double start, double length, bool mirrored);

double knob_size(const Style& style);
// The line that the centre of a slider's knob moves on.
Rect slider_travel(Node& slider);
double arrow_width(const Style& style);
Vec2 icon_size(const Node& button);

// A scroll's thumb, which has no size if there is nothing to scroll.
Rect scroll_thumb(const Node& scroll);
// The strip along its edge in which the mouse drags that.
Rect scroll_bar(const Node& scroll);

// Where a field's text begins, once it is scrolled to its caret.
double field_origin(Node& field);

// Where a click works the widget.
Vec2 click_point(Node& node);

}  // namespace gmr::ui
