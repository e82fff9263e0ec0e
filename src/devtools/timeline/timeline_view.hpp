#pragma once

#include "devtools/timeline/history.hpp"
#include "devtools/timeline/pictures.hpp"
#include "devtools/timeline/transform_path.hpp"

namespace gmr {

// The frames that loop, both ends included.
struct Stretch {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

// Draws the paused game and the timeline's bar, and says what is where. Places are in the window's
// points.
class TimelineView {
 public:
  struct State {
    const History& history;
    const Pictures& thumbnails;
    const TransformPath& path;
    const Picture* picture;
    std::int64_t cursor;
    std::int64_t last;
    std::optional<Stretch> stretch;
    bool is_playing;
    // The picture is only that of a frame nearby.
    bool is_seeking;
  };

  // The strip shows a few seconds, and the overview all of history.
  enum class Part : std::uint8_t { game, bar, strip, overview };

  explicit TimelineView(Host& host);

  void draw(const State& state);
  Part part_at(Vec2 point) const;
  // Of the strip or the overview. It may lie outside history.
  std::int64_t frame_at(Part part, double x) const;
  // From this window to the one that the picture is of.
  Vec2 to_picture(Vec2 point) const { return (point - corner_) / scale_; }
  void zoom(double notches);

  bool is_at_top = false;

 private:
  void lay_out(const State& state);
  void draw_picture(const State& state);
  void draw_path(const State& state, const TransformPath::Points& points, Color color, bool dots);
  void draw_strip(const State& state);
  void draw_overview(const State& state);
  void draw_words(const State& state);
  double x_of(std::int64_t frame) const;

  void fill(const Rect& rect, Color color, double radius = 0);
  void image(const Picture& picture, const Rect& rect, double share);
  // Returns the width.
  double write(std::string_view words, Vec2 at, double size, Color color);
  double width_of(std::string_view words, double size);

  Host& host_;
  Log log_;
  Clock clock_;
  Screen screen_;
  Graphics graphics_{screen_, log_};
  TextPainter text_;

  Rect bar_;
  Rect strip_;
  Rect overview_;
  Vec2 corner_;
  double scale_ = 1;
  // The frames in the strip.
  double first_ = 0;
  double span_ = 1;
  double widest_span_ = 1200;
  std::int64_t last_ = 1;
};

}  // namespace gmr
