#include "modules/ui/widget_parts.hpp"

#include <algorithm>

namespace gmr::ui {
namespace {

double side_padding(const Style& style) { return style.lines(0.55); }

// With the gap after it.
double text_width(Node& node) {
  return node.text.empty() ? 0 : node.style->whole(node.text.size().x) + node.style->lines(0.6);
}

double control_width(Node& node) {
  const Style& style = *node.style;
  const double detail = node.detail.empty() ? 0 : style.whole(node.detail.size().x);
  switch (node.kind) {
    case Kind::toggle: return style.lines(1.8);
    case Kind::select: return std::max(style.lines(6), detail + 2 * arrow_width(style));
    default: return std::max(style.lines(6), detail + style.lines(1));
  }
}

// The controls of a column line up if each has half of its row, so a row asks for equal halves.
double halves_width(Node& node) {
  const double text = text_width(node);
  const double control = control_width(node);
  if (node.kind == Kind::toggle || text == 0) return text + control;
  const double half = std::min(std::max(text, control), node.style->lines(9));
  return std::max(text, half) + std::max(control, half);
}

Vec2 image_size(const Node& node) {
  const Vec2 size = node.source.size();
  if (size.x <= 0 || size.y <= 0) return {};
  const auto units = [](const std::optional<Length>& side) { return side && !side->is_percent; };
  if (units(node.box.width)) return size * (node.box.width->value / size.x);
  if (units(node.box.height)) return size * (node.box.height->value / size.y);
  return size;
}

}  // namespace

Vec2 natural_size(Node& node, double width) {
  const Style& style = *node.style;
  const auto control = [&](double inner_width) {
    const double text = node.text.empty() ? 0 : style.whole(node.text.size().y);
    return Vec2{inner_width + 2 * side_padding(style),
                style.control_height() + std::max(0.0, text - style.lines(1))};
  };
  switch (node.kind) {
    case Kind::label: {
      const Vec2 size = node.text.size(width);
      return {style.whole(size.x), style.whole(size.y)};
    }
    case Kind::image: return image_size(node);
    case Kind::bar: return {style.lines(8), style.lines(0.6)};
    case Kind::button: {
      const double icon = icon_size(node).x;
      if (node.text.empty()) return control(icon);
      return control(text_width(node) + (icon > 0 ? icon + style.lines(0.3) : 0));
    }
    case Kind::field: return {style.lines(11), style.control_height()};
    case Kind::toggle:
    case Kind::slider:
    case Kind::select:
    case Kind::binding: return control(halves_width(node));
    default: return {};
  }
}

Rect inner_rect(const Node& node) {
  const double side = std::min(side_padding(*node.style), node.rect.w / 8);
  return inset(node.rect, {side, 0, side, 0});
}

Rect stretch_of(const Rect& rect, double start, double length, bool mirrored) {
  return {mirrored ? rect.right() - start - length : rect.x + start, rect.y, length, rect.h};
}

Halves halves(Node& node) {
  const Rect inner = inner_rect(node);
  const double spare = inner.w - text_width(node);
  double control = std::min(control_width(node), inner.w);
  if (node.kind != Kind::toggle) {
    control = node.text.empty() ? inner.w : std::min(spare, std::max(control, inner.w / 2));
    control = std::max(control, inner.w * 0.4);
  }
  const double text = std::max(0.0, inner.w - control - node.style->lines(0.3));
  return {stretch_of(inner, 0, text, node.mirrored),
          stretch_of(inner, inner.w - control, control, node.mirrored)};
}

double knob_size(const Style& style) { return style.lines(0.8); }

Rect slider_travel(Node& slider) {
  const Rect control = halves(slider).control;
  const double end = std::min(knob_size(*slider.style), control.w) / 2;
  return {control.x + end, control.center().y, control.w - 2 * end, 0};
}

double arrow_width(const Style& style) { return style.lines(1); }

Vec2 icon_size(const Node& button) {
  if (button.texture == nullptr || button.source.h <= 0) return {};
  return button.source.size() * (button.style->lines(1) / button.source.h);
}

Rect scroll_bar(const Node& scroll) {
  const Rect& rect = scroll.rect;
  const double width = scroll.style->lines(0.45);
  if (scroll.scrolling.limit <= 0) return {};
  if (scroll.box.axis == Axis::x) return {rect.x, rect.bottom() - width, rect.w, width};
  return stretch_of(rect, rect.w - width, width, scroll.mirrored);
}

Rect scroll_thumb(const Node& scroll) {
  const Scrolling& scrolling = scroll.scrolling;
  if (scrolling.limit <= 0) return {};
  const Rect bar = scroll_bar(scroll);
  const double view = along(bar.size(), scroll.box.axis);
  const double shortest = std::min(scroll.style->lines(1.2), view / 2);
  const double length = std::max(shortest, view * view / (view + scrolling.limit));
  const double start = (view - length) * scrolling.shown_offset / scrolling.limit;
  if (scroll.box.axis == Axis::x) return stretch_of(bar, start, length, scroll.mirrored);
  return {bar.x, bar.y + start, bar.w, length};
}

double field_origin(Node& field) {
  const Rect inner = inner_rect(field);
  const double spare = inner.w - field.text.size().x;
  return spare >= 0 ? inner.x + (field.mirrored ? spare : 0) : inner.x - field.scrolling.offset;
}

Vec2 click_point(Node& node) {
  const Rect seen = node.visible_rect();
  if (node.kind != Kind::slider && node.kind != Kind::select) return seen.center();
  return {halves(node).control.center().x, seen.center().y};
}

}  // namespace gmr::ui
