#include "devtools/timeline/timeline_view.hpp"

#include <algorithm>
#include <cmath>

#include "modules/graphics/shapes.hpp"
#include "modules/graphics/strokes.hpp"

namespace gmr {
namespace {

constexpr double margin = 10;
constexpr double padding = 12;
constexpr double bar_height = 112;
constexpr double strip_height = 38;
constexpr Color track{52, 57, 74, 255};

// Such as "1:07.25".
std::string clock_time(double seconds) {
  const auto hundredths = std::llround(seconds * 100);
  const auto two = [](long long number) { return text(number / 10, number % 10); };
  return text(hundredths / 6000, ":", two(hundredths / 100 % 60), ".", two(hundredths % 100));
}

bool presses(const FrameRecord& record) {
  using Kind = InputEvent::Kind;
  return std::ranges::any_of(record.events, [](const InputEvent& event) {
    return event.kind == Kind::key_down || event.kind == Kind::mouse_down ||
           event.kind == Kind::pad_down;
  });
}

}  // namespace

TimelineView::TimelineView(Host& host)
    : host_(host), text_(host.renderer.textures(), log_, clock_) {
  graphics_.antialias = true;
}

void TimelineView::draw(const State& state) {
  clock_.begin_frame(0);
  screen_.set_window(host_.window.size(), host_.window.pixels());
  graphics_.reset();
  lay_out(state);
  draw_picture(state);
  fill(bar_, theme::panel.faded(0.93), 10);
  draw_strip(state);
  draw_overview(state);
  draw_words(state);
  host_.renderer.draw_frame(graphics_.list(), screen_);
  host_.renderer.end_frame();
}

void TimelineView::lay_out(const State& state) {
  const Vec2 window = screen_.size().vec();
  bar_ = {margin, is_at_top ? margin : window.y - margin - bar_height,
          std::max(window.x - 2 * margin, 4 * padding), bar_height};
  strip_ = {bar_.x + padding, bar_.y + 34, bar_.w - 2 * padding, strip_height};
  overview_ = {strip_.x, strip_.y + strip_.h + 8, strip_.w, 4};

  last_ = state.last;
  const auto cursor = static_cast<double>(state.cursor);
  const auto last = static_cast<double>(last_);
  span_ = std::min(widest_span_, last);
  // A loop holds the strip still, if it fits.
  const auto keep_in_view = [&](double frame) {
    first_ = std::clamp(first_, frame - span_ * 0.97, frame - span_ * 0.03);
  };
  if (state.stretch && state.is_playing) {
    keep_in_view(static_cast<double>(state.stretch->last));
    keep_in_view(static_cast<double>(state.stretch->first));
  }
  keep_in_view(cursor);
  first_ = std::clamp(first_, 0.0, last - span_);
}

void TimelineView::zoom(double notches) {
  widest_span_ = std::clamp(span_ * std::pow(0.75, notches), 30.0, 7200.0);
}

TimelineView::Part TimelineView::part_at(Vec2 point) const {
  if (!bar_.contains(point)) return Part::game;
  if (point.y < strip_.y - 8 || point.y > overview_.y + 12) return Part::bar;
  return point.y < overview_.y - 4 ? Part::strip : Part::overview;
}

std::int64_t TimelineView::frame_at(Part part, double x) const {
  const double share = std::clamp((x - strip_.x) / strip_.w, 0.0, 1.0);
  return std::llround(part == Part::strip ? first_ + share * span_
                                          : share * static_cast<double>(last_));
}

double TimelineView::x_of(std::int64_t frame) const {
  return strip_.x + std::clamp((static_cast<double>(frame) - first_) / span_, 0.0, 1.0) * strip_.w;
}

void TimelineView::draw_picture(const State& state) {
  if (state.picture == nullptr) return;
  const Vec2 window = screen_.size().vec();
  const Vec2 size = state.picture->window.vec();
  scale_ = std::min(window.x / size.x, window.y / size.y);
  corner_ = (window - size * scale_) / 2;
  image(*state.picture, {corner_.x, corner_.y, size.x * scale_, size.y * scale_}, 1);
  if (!state.stretch) return;
  draw_path(state, state.path.before(), white.faded(0.55), false);
  draw_path(state, state.path.points(), theme::yellow, true);
}

void TimelineView::draw_path(const State& state, const TransformPath::Points& points, Color color,
                             bool dots) {
  const Placement window = graphics_.place(Vec2{});
  const auto place = [&](Vec2 point) {
    return corner_ + state.picture->world_to_window.point(point) * scale_;
  };
  const auto dot = [&](Vec2 at, double radius, Color tint) {
    shapes::circle(graphics_, graphics_.place(at), radius, tint, tint);
  };
  // A dark line under it shows it on any background.
  for (const auto& [thickness, tint] : {std::pair{4.0, black.faded(0.3)}, std::pair{2.0, color}}) {
    std::optional<Vec2> before;
    for (const auto& [frame, point] : points) {
      const Vec2 at = place(point);
      if (before && *before != at) shapes::line(graphics_, window, *before, at, thickness, tint);
      before = at;
    }
  }
  if (!dots) return;
  // Dots at equal times show the speed.
  for (const auto& [frame, point] : points) {
    if (frame % 4 == 0) dot(place(point), 2.6, color);
  }
  if (const auto now = points.find(state.cursor); now != points.end()) {
    dot(place(now->second), 6, theme::panel);
    dot(place(now->second), 4, color);
  }
}

void TimelineView::draw_strip(const State& state) {
  fill(strip_, track);
  const double tile = std::round(strip_.h * screen_.size().vec().x / screen_.size().vec().y);
  for (int i = 0; tile >= 1 && i * tile < strip_.w; ++i) {
    const double x = strip_.x + i * tile;
    const double width = std::min(tile - 1, strip_.x + strip_.w - x);
    const Picture* thumbnail = state.thumbnails.nearest(frame_at(Part::strip, x + tile / 2)).second;
    if (thumbnail != nullptr) image(*thumbnail, {x, strip_.y, width, strip_.h}, width / tile);
  }
  const auto shade = [&](std::int64_t from, std::int64_t to, Color color) {
    fill({x_of(from), strip_.y, x_of(to) - x_of(from), strip_.h}, color);
  };
  if (state.stretch) {
    const auto [first, last] = *state.stretch;
    shade(0, first, theme::panel.faded(0.7));
    shade(last, last_, theme::panel.faded(0.7));
    const double width = std::max(x_of(last) - x_of(first), 2.0);
    shapes::rounded_rect_outline(graphics_, graphics_.place(Vec2{x_of(first) - 2, strip_.y - 2}),
                                 width + 4, strip_.h + 4, 3, theme::yellow, 2);
  } else {
    shade(state.cursor, last_, theme::panel.faded(0.6));
  }
  if (const auto& flaw = state.history.flaw()) shade(flaw->frame, last_, theme::red.faded(0.35));

  const std::int64_t end = std::min(std::llround(first_ + span_), 0LL + state.history.size());
  for (auto frame = static_cast<std::int64_t>(first_) + 1; frame <= end; ++frame) {
    const FrameRecord& record = state.history.frames()[frame - 1];
    if (presses(record)) fill({x_of(frame) - 1, strip_.y + strip_.h - 5, 2, 5}, theme::ink);
    if (record.reloads) fill({x_of(frame) - 1, strip_.y, 2, strip_.h}, theme::green);
  }
  const double x = x_of(state.cursor);
  fill({x - 2.5, strip_.y - 4, 5, strip_.h + 8}, theme::panel, 2.5);
  fill({x - 1.5, strip_.y - 4, 3, strip_.h + 8}, white, 1.5);
}

void TimelineView::draw_overview(const State& state) {
  const double per_frame = overview_.w / static_cast<double>(last_);
  fill(overview_, track, 2);
  fill({overview_.x + first_ * per_frame, overview_.y, std::max(span_ * per_frame, 4.0),
        overview_.h},
       theme::faint.faded(0.6), 2);
  const double x = overview_.x + static_cast<double>(state.cursor) * per_frame;
  fill({x - 4, overview_.y - 2, 8, 8}, theme::blue, 4);
}

void TimelineView::draw_words(const State& state) {
  const double top = bar_.y + 8;
  const double right = strip_.x + strip_.w;
  const Color accent = state.stretch && state.is_playing ? theme::yellow : theme::blue;
  if (state.is_playing) {
    const std::array<Vec2, 3> arrow{{{0, 0}, {11, 6}, {0, 12}}};
    shapes::polygon(graphics_, graphics_.place(Vec2{strip_.x, top + 4}), arrow, accent);
  } else {
    for (const double x : {0.0, 7.0}) fill({strip_.x + x, top + 4, 4, 12}, accent, 1);
  }
  double x = strip_.x + 20;
  x += write(clock_time(state.history.seconds(state.cursor)), {x, top}, 20, theme::ink) + 12;
  x += write(text("frame ", state.cursor, " of ", last_), {x, top + 3}, 15, theme::faint) + 12;
  if (state.is_seeking) x += write("seeking", {x, top + 3}, 15, theme::blue) + 12;
  const std::string& name = state.path.name();
  if (const double width = width_of(name, 15); state.stretch && right - width > x) {
    write(name, {right - width, top + 3}, 15, theme::yellow);
  }

  if (const auto& flaw = state.history.flaw()) {
    const TextStyle style{.wrap = strip_.w};
    const double height = text_.measure(flaw->reason, 15, style).y + 12;
    const double y = is_at_top ? bar_.y + bar_.h + 6 : bar_.y - 6 - height;
    fill({bar_.x, y, bar_.w, height}, theme::dark_red, 8);
    text_.draw(graphics_, graphics_.place(Vec2{strip_.x, y + 6}), flaw->reason, 15, theme::ink,
               style);
  }

  using Hints = std::vector<std::pair<const char*, const char*>>;
  Hints hints{{"F6", "play from here"}, {"Esc", "back to now"}, {"Space", "watch"}};
  const Hints more = state.stretch ? Hints{{"Tab", "show a path"}, {"Backspace", "end the loop"}}
                                   : Hints{{"Left, Right", "step"}, {"[ ]", "mark a loop"}};
  hints.insert(hints.end(), more.begin(), more.end());
  hints.emplace_back(is_at_top ? "Down" : "Up", "move this");
  x = strip_.x;
  const double y = overview_.y + 11;
  for (const auto& [key, action] : hints) {
    if (x + width_of(key, 14) + 6 + width_of(action, 14) > right) break;
    x += write(key, {x, y}, 14, theme::ink) + 6;
    x += write(action, {x, y}, 14, theme::faint) + 16;
  }
}

void TimelineView::fill(const Rect& rect, Color color, double radius) {
  if (rect.w <= 0) return;
  shapes::rounded_rect(graphics_, graphics_.place(rect.position()), rect.w, rect.h, radius, color);
}

// Shows the left `share` of it.
void TimelineView::image(const Picture& picture, const Rect& rect, double share) {
  graphics_.add_rect(graphics_.place(Vec2{}), rect, {picture.image->texture(), Filter::bilinear},
                     {0, 0, static_cast<float>(share), 1}, white);
}

double TimelineView::write(std::string_view words, Vec2 at, double size, Color color) {
  text_.draw(graphics_, graphics_.place(Vec2{std::round(at.x), at.y}), words, size, color,
             {.reports_missing = false});
  return width_of(words, size);
}

double TimelineView::width_of(std::string_view words, double size) {
  return text_.measure(words, size, {.reports_missing = false}).x;
}

}  // namespace gmr
