#include "modules/ui/painter.hpp"

#include <algorithm>
#include <utility>

#include "base/utf8.hpp"
#include "modules/graphics/draw_watcher.hpp"
#include "modules/ui/widget_parts.hpp"

namespace gmr::ui {
namespace {

constexpr double disabled_opacity = 0.4;
constexpr double fully_round = 1e9;

Color blend(Color from, Color to, double share) {
  const auto mix = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

// The middle of a rect, at most `height` high.
Rect band(const Rect& rect, double height) {
  height = std::min(height, rect.h);
  return {rect.x, rect.center().y - height / 2, rect.w, height};
}

Rect square_at(Vec2 center, double side) {
  return {center.x - side / 2, center.y - side / 2, side, side};
}

// A theme with square corners has square knobs too.
double pill_radius(const Style& style) { return style.corner_radius() > 0 ? fully_round : 0; }

double start_of(const Node& node) { return node.mirrored ? 1 : 0; }

std::size_t bytes_in(std::string_view text, int code_points) {
  std::string_view rest = text;
  for (int i = 0; i < code_points && !rest.empty(); ++i) take_character(rest);
  return text.size() - rest.size();
}

void tell_watcher(const Graphics& graphics, NodeKey painted) {
  if (graphics.watcher != nullptr) graphics.watcher->painting(painted);
}

class Clip {
 public:
  Clip(DrawBlocks& blocks, const Brush& brush, const Rect& rect)
      : blocks_(blocks), id_(blocks.begin_clip(brush.on_grid(rect))) {}
  Clip(const Clip&) = delete;
  Clip& operator=(const Clip&) = delete;
  ~Clip() { blocks_.end(id_); }

 private:
  DrawBlocks& blocks_;
  DrawBlocks::Id id_;
};

}  // namespace

Painter::State Painter::state_of(const Node& node) const {
  const Feedback& feedback = context_.feedback;
  const auto& held = feedback.held_by_pointers;
  if (node.disabled) return State::disabled;
  if (feedback.held_by_key == node.key ||
      std::find(held.begin(), held.end(), node.key) != held.end()) {
    return State::pressed;
  }
  return feedback.hovered == node.key ? State::hovered : State::normal;
}

void Painter::draw_tree(Node& root) { draw_children(root); }

void Painter::draw_ghost(Node& node, Vec2 offset) {
  is_ghost_ = true;
  brush_.offset = offset;
  draw(node);
  brush_.offset = {};
  is_ghost_ = false;
}

void Painter::draw(Node& node) {
  const Rect seen{node.rect.x + brush_.offset.x, node.rect.y + brush_.offset.y, node.rect.w,
                  node.rect.h};
  // A field that has the focus keeps the input method on, wherever it has been scrolled to.
  const bool is_wanted =
      node.key == context_.focus || (brush_.sees(seen) && (!clip_ || node.rect.overlaps(*clip_)));
  if (!is_wanted) return node.scrolls() ? void() : draw_children(node);

  const State state = state_of(node);
  const bool is_carried = context_.feedback.carried == node.key;
  const double opacity = is_ghost_ ? 0.85 : node.disabled || is_carried ? disabled_opacity : 1;
  brush_.opacity = node.is_container() && !is_carried && !is_ghost_ ? 1 : opacity;
  tell_watcher(context_.graphics, node.key);
  draw_background(node, state);
  if (node.is_container()) {
    draw_children(node);
    tell_watcher(context_.graphics, node.key);
  } else {
    draw_content(node, state);
  }
  brush_.opacity = 1;
  if (node.scrolls()) draw_thumb(node, state);
  // These have no fill of their own that could show it.
  if (!node.is_control() && !node.scrolls() &&
      (state == State::hovered || state == State::pressed)) {
    brush_.box(
        node.rect, node.style->corner_radius(),
        state == State::hovered ? node.style->color.faded(0.12) : node.style->accent.faded(0.35));
  }
  if (!is_ghost_) draw_rings(node);
  tell_watcher(context_.graphics, 0);
}

void Painter::draw_children(Node& node) {
  std::optional<Clip> clip;
  const std::optional<Rect> outer = clip_;
  if (node.scrolls()) {
    clip.emplace(context_.blocks, brush_, node.rect);
    clip_ = intersection(node.rect, outer.value_or(node.rect));
  }
  for (Node* child : node.children) draw(*child);
  clip_ = outer;
}

void Painter::draw_background(const Node& node, State state) {
  const Style& style = *node.style;
  const Fill* own = node.background();
  const double radius = style.corner_radius();
  const double hairline = *style.size / 20;
  if (node.kind == Kind::field) {
    const Fill& fill = own != nullptr ? *own : style.field;
    brush_.fill(node.rect, radius, fill);
    if (state == State::pressed) brush_.box(node.rect, radius, style.color.faded(0.06));
    const bool is_lit = state == State::hovered || state == State::pressed;
    if (fill.texture == nullptr || is_lit) {
      brush_.outline(node.rect, radius, hairline, is_lit ? style.muted : style.border);
    }
  } else if (node.is_control()) {
    draw_button_fill(node, state);
  } else if (node.kind == Kind::panel) {
    const Fill& fill = own != nullptr ? *own : style.panel;
    const double round = style.radius.value_or(radius * 1.8);
    const bool is_plain = fill.texture == nullptr && fill.color.a > 0;
    const Rect cast{node.rect.x, node.rect.y + style.lines(0.15), node.rect.w, node.rect.h};
    // A shadow would show through a clear panel.
    if (is_plain && fill.color.a > 220) brush_.shadow(cast, round, style.lines(0.7), style.shadow);
    brush_.fill(node.rect, round, fill);
    if (is_plain) brush_.outline(node.rect, round, hairline, style.border);
  } else if (own != nullptr) {
    // What fills the screen, such as a veil over the game, has no corners to round.
    const bool is_whole = node.parent->kind == Kind::root && node.rect == node.parent->rect;
    brush_.fill(node.rect, is_whole ? 0 : radius, *own);
  }
}

void Painter::draw_button_fill(const Node& node, State state) {
  const Style& style = *node.style;
  const double radius = style.corner_radius();
  const Fill* own = node.background();
  const std::optional<Fill>& themed = state == State::hovered   ? style.button_hover
                                      : state == State::pressed ? style.button_pressed
                                                                : style.button_disabled;
  if (state != State::normal && themed && own == nullptr) {
    const double opacity = std::exchange(brush_.opacity, 1);
    brush_.fill(node.rect, radius, *themed);
    brush_.opacity = opacity;
    return;
  }
  brush_.fill(node.rect, radius, own != nullptr ? *own : style.button);
  if (state == State::hovered) brush_.box(node.rect, radius, style.color.faded(0.12));
  if (state == State::pressed) brush_.box(node.rect, radius, style.accent.faded(0.35));
}

void Painter::draw_rings(const Node& node) {
  const Style& style = *node.style;
  const double radius = style.corner_radius();
  const double thickness = *style.size / 10;
  if (context_.feedback.drop_target == node.key) {
    brush_.box(node.rect, radius, style.accent.faded(0.3));
  }
  if (context_.focus != node.key) return;
  const Fill ring = style.focus.value_or(Fill{style.accent});
  if (ring.texture != nullptr) return brush_.fill(node.rect, radius, ring);
  brush_.outline(node.rect, radius, thickness, ring.color);
}

void Painter::draw_caption(const Node& node, const Caption& caption, const Rect& rect, double place,
                           Color color) {
  caption.draw_shrunk(context_.graphics, brush_, rect, {color, node.style->text_shadow, place});
}

void Painter::draw_content(Node& node, State state) {
  const Style& style = *node.style;
  const Rect inner = inset(node.rect, node.box.padding, node.mirrored);
  switch (node.kind) {
    case Kind::label: {
      const Alignment align = node.box.align.value_or(Alignment::start);
      const double place = align == Alignment::center ? 0.5
                           : align == Alignment::end  ? 1 - start_of(node)
                                                      : start_of(node);
      return node.text.draw_wrapped(
          context_.graphics, brush_, inner,
          {style.color, style.text_shadow, place, static_cast<std::size_t>(node.value)});
    }
    case Kind::image: return draw_image(node);
    case Kind::bar:
      return draw_bar(node, node.box.height ? inner : band(inner, style.lines(0.6)), node.value);
    case Kind::custom: return draw_custom(node);
    case Kind::button: return draw_button(node);
    case Kind::field: return draw_field(node);
    default: break;
  }
  const auto [text, control] = halves(node);
  draw_caption(node, node.text, text, start_of(node), style.color);
  if (node.kind == Kind::toggle) draw_toggle(node, control);
  if (node.kind == Kind::slider) draw_slider(node, state);
  if (node.kind == Kind::select) draw_select(node, control);
  if (node.kind == Kind::binding) draw_binding(node, control);
}

void Painter::draw_image(const Node& node) {
  Rect rect = inset(node.rect, node.box.padding, node.mirrored);
  if (node.texture == nullptr || node.source.w <= 0 || node.source.h <= 0) return;
  double scale = std::min(rect.w / node.source.w, rect.h / node.source.h);
  if (!node.box.width && !node.box.height && node.box.grow == 0) scale = std::min(scale, 1.0);
  const Vec2 size = node.source.size() * scale;
  const Vec2 corner = rect.center() - size / 2;
  brush_.image(*node.texture, node.source, {corner.x, corner.y, size.x, size.y}, node.tint);
}

void Painter::draw_bar(const Node& node, const Rect& rect, double share) {
  const Style& style = *node.style;
  const double radius = node.kind == Kind::bar ? style.corner_radius() : pill_radius(style);
  brush_.fill(rect, radius, style.track);
  if (share <= 0) return;
  const double length = std::max(rect.w * share, brush_.pixel());
  brush_.fill(stretch_of(rect, 0, length, node.mirrored), radius,
              style.bar.value_or(Fill{style.accent}));
}

void Painter::draw_button(const Node& node) {
  const Style& style = *node.style;
  Rect inner = inner_rect(node);
  if (const Vec2 icon = icon_size(node); icon.x > 0) {
    const double gap = node.text.empty() ? 0 : style.lines(0.3);
    const double text = std::clamp(inner.w - icon.x - gap, 0.0, node.text.size().x);
    const double start = (inner.w - icon.x - gap - text) / 2;
    brush_.image(*node.texture, node.source,
                 band(stretch_of(inner, start, icon.x, node.mirrored), icon.y), node.tint);
    inner = stretch_of(inner, start + icon.x + gap, text, node.mirrored);
  }
  draw_caption(node, node.text, inner, 0.5, style.color);
}

void Painter::draw_toggle(Node& node, const Rect& control) {
  constexpr double slide_seconds = 0.1;
  const Style& style = *node.style;
  const double reach = context_.seconds / slide_seconds;
  const double from = node.slide.value_or(node.value);
  const double slide = from + std::clamp(node.value - from, -reach, reach);
  node.slide = slide;

  const Rect track = band(control, style.lines(0.9));
  const double rim = std::max(brush_.pixel(), style.lines(0.09));
  const double knob = std::max(0.0, track.h - 2 * rim);
  const double radius = pill_radius(style);
  brush_.fill(track, radius, style.track);
  Fill lit = style.bar.value_or(Fill{style.accent});
  lit.color = lit.color.faded(slide);
  brush_.fill(track, radius, lit);
  Fill dimmed = style.knob;
  dimmed.color = blend(style.muted, dimmed.color, dimmed.texture != nullptr ? 1 : slide);
  const Rect inside = inset(track, rim);
  brush_.fill(stretch_of(inside, (inside.w - knob) * slide, knob, node.mirrored), radius, dimmed);
}

void Painter::draw_slider(Node& node, State state) {
  const Style& style = *node.style;
  const Rect control = halves(node).control;
  const Rect travel = slider_travel(node);
  const double share = node.range.share_of(node.value);
  const double x = travel.x + travel.w * (node.mirrored ? 1 - share : share);
  const double filled = (node.mirrored ? control.right() - x : x - control.x);
  const double knob = std::min(knob_size(style), control.h);
  // The knob is centred on the track only if both are odd, or both even.
  const double track = knob - 2 * style.lines(0.22);
  draw_bar(node, band(control, std::max(track, knob / 4)), control.w > 0 ? filled / control.w : 0);
  const Rect rect = square_at({x, travel.y}, knob);
  if (state == State::pressed) {
    brush_.box(inset(rect, -style.lines(0.15)), pill_radius(style), style.accent.faded(0.4));
  }
  brush_.fill(rect, pill_radius(style), style.knob);
}

void Painter::draw_select(const Node& node, const Rect& control) {
  const Style& style = *node.style;
  const double arrow = std::min(arrow_width(style), control.w / 4);
  const Color color = context_.focus == node.key ? style.accent : style.muted;
  const double middle = control.center().y;
  brush_.arrow({control.x + arrow / 4, middle}, arrow * 0.6, {-1, 0}, color);
  brush_.arrow({control.right() - arrow / 4, middle}, arrow * 0.6, {1, 0}, color);
  draw_caption(node, node.detail, inset(control, {arrow, 0, arrow, 0}), 0.5, style.color);
}

void Painter::draw_binding(const Node& node, const Rect& control) {
  const Style& style = *node.style;
  const bool waits = node.value != 0;
  const Rect cap = band(control, control.h - 2 * style.lines(0.18));
  const double radius = style.corner_radius() * 0.7;
  brush_.fill(cap, radius, style.field);
  if (waits) brush_.outline(cap, radius, *style.size / 20, style.accent);
  const double side = style.lines(0.2);
  draw_caption(node, node.detail, inset(control, {side, 0, side, 0}), 0.5,
               waits ? style.accent : style.color);
}

void Painter::draw_custom(const Node& node) {
  if (!node.block) return;
  Rect rect = inset(node.rect, node.box.padding, node.mirrored);
  rect.x += brush_.offset.x;
  rect.y += brush_.offset.y;
  // Its own pass keeps what it draws in place, whatever its layers.
  context_.graphics.new_pass();
  tell_watcher(context_.graphics, 0);
  context_.draw_custom(node, rect);
  tell_watcher(context_.graphics, node.key);
  context_.graphics.leave_cameras();
  context_.graphics.new_pass();
  context_.graphics.place(Vec2{});
}

void Painter::draw_field(Node& node) {
  const Style& style = *node.style;
  const LineEditor& editor = node.editor;
  const bool has_focus = context_.focus == node.key && !is_ghost_;
  const Composition& composition = context_.text_input.composition();
  std::size_t caret = editor.caret();
  if (has_focus && !composition.text.empty()) {
    std::string shown = editor.text();
    shown.replace(editor.first(), editor.selected().size(), composition.text);
    node.text.assign(context_.text, {std::move(shown)}, style);
    caret = editor.first() + bytes_in(composition.text, composition.caret);
  }

  const Rect inner = inner_rect(node);
  const Vec2 size = node.text.size();
  const double caret_x = node.text.caret_x(has_focus ? caret : 0);
  double& offset = node.scrolling.offset;
  offset = std::min(std::max(offset, caret_x - inner.w), caret_x);
  offset = std::clamp(offset, 0.0, std::max(0.0, size.x - inner.w));
  const double origin = field_origin(node);

  std::optional<Clip> clip;
  if (size.x > inner.w || size.y > inner.h) {
    clip.emplace(context_.blocks, brush_,
                 inset(inner, {-style.lines(0.15), 0, -style.lines(0.15), 0}));
  }
  if (node.text.empty()) draw_caption(node, node.detail, inner, start_of(node), style.muted);
  if (has_focus) draw_field_marks(node, origin, caret);
  draw_caption(node, node.text, {origin, inner.center().y - size.y / 2, size.x, size.y}, 0,
               style.color);
}

// The selection, the composition's underline and the caret.
void Painter::draw_field_marks(Node& node, double origin, std::size_t caret) {
  constexpr double blink_seconds = 1;
  const Style& style = *node.style;
  const LineEditor& editor = node.editor;
  const Composition& composition = context_.text_input.composition();
  const Rect line = band(node.rect, *style.size);
  const double thickness = std::max(brush_.pixel(), *style.size / 12);
  const auto mark = [&](std::size_t from, std::size_t to, double height, Color color) {
    if (from >= to) return;
    for (const Rect& part : node.text.selection(from, to)) {
      brush_.box({origin + part.x, line.bottom() - height, part.w, height}, 0, color);
    }
  };
  const Color highlight = style.accent.faded(0.45);
  const Rect bar{origin + node.text.caret_x(caret), line.y, thickness, line.h};
  context_.text_input.request(bar, context_.screen);

  if (!composition.text.empty()) {
    const std::size_t first = editor.first();
    mark(caret, first + bytes_in(composition.text, composition.caret + composition.selected),
         line.h, highlight);
    mark(first, first + composition.text.size(), thickness, style.color);
  } else if (context_.feedback.spelling == node.key && caret > 0) {
    const auto offsets = cluster_offsets(context_.text, editor.text());
    const std::size_t letter = *(std::lower_bound(offsets.begin(), offsets.end(), caret) - 1);
    const double x = (origin + node.text.caret_x(letter) + bar.x) / 2;
    mark(letter, caret, line.h, highlight);
    brush_.arrow({x, line.y - style.lines(0.1)}, style.lines(0.35), {0, -1}, style.color);
    brush_.arrow({x, line.bottom() + style.lines(0.1)}, style.lines(0.35), {0, 1}, style.color);
    return;
  } else {
    mark(editor.first(), editor.end(), line.h, highlight);
  }
  if (std::fmod(context_.feedback.seconds_since_edit, blink_seconds) < blink_seconds * 0.6) {
    brush_.box(bar, 0, style.accent);
  }
}

void Painter::draw_thumb(const Node& scroll, State state) {
  const Style& style = *scroll.style;
  const Rect thumb = scroll_thumb(scroll);
  if (thumb.w <= 0) return;
  brush_.box(inset(thumb, style.lines(0.09)), pill_radius(style),
             state == State::pressed ? style.color : style.muted.faded(0.75));
}

void Painter::draw_tooltip(const Node& node, const Rect& area) {
  const Node* root = &node;
  while (root->parent != nullptr) root = root->parent;
  const Style& style = *root->style;
  const Vec2 padding{style.lines(0.45), style.lines(0.25)};
  const double gap = style.lines(0.25);
  const Vec2 text =
      node.tooltip.size(std::max(0.0, std::min(style.lines(16), area.w - 2 * padding.x)));
  const Vec2 size = Vec2{style.whole(text.x), style.whole(text.y)} + padding * 2;
  // It goes above, where no finger or cursor covers it, unless there is no room.
  const Rect about = node.visible_rect();
  const double above = about.y - gap - size.y;
  const Rect rect{std::max(area.x, std::min(about.center().x - size.x / 2, area.right() - size.x)),
                  above >= area.y ? above : std::min(about.bottom() + gap, area.bottom() - size.y),
                  size.x, size.y};
  brush_.opacity = 1;
  brush_.fill(rect, style.corner_radius(), style.tooltip);
  if (style.tooltip.texture == nullptr) {
    brush_.outline(rect, style.corner_radius(), *style.size / 20, style.border);
  }
  node.tooltip.draw_wrapped(context_.graphics, brush_,
                            inset(rect, {padding.x, padding.y, padding.x, padding.y}),
                            {style.color, style.text_shadow, start_of(node)});
}

void Painter::draw_outlines(std::span<Node* const> nodes) {
  constexpr Color container{255, 96, 208};
  constexpr Color widget{80, 240, 160};
  brush_.opacity = 1;
  for (const Node* node : nodes) {
    const Rect seen = node->visible_rect();
    if (node->kind == Kind::root || seen.w <= 0) continue;
    const Color color = node->is_container() ? container : widget;
    if (node->box.padding != Insets{}) {
      const Rect inner = inset(node->rect, node->box.padding, node->mirrored);
      brush_.outline(intersection(inner, seen), 0, 0, color.faded(0.4));
    }
    brush_.outline(seen, 0, 0, color);
  }
}

}  // namespace gmr::ui
