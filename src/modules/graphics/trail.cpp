#include "modules/graphics/trail.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/math/mathf.hpp"
#include "modules/graphics/convex_fill.hpp"
#include "modules/transform/transform.hpp"

namespace gmr {
namespace {

Color mix(Color from, Color to, double t) {
  const auto channel = [&](std::uint8_t Color::*part) {
    return static_cast<std::uint8_t>(std::lround(mathf::lerp(from.*part, to.*part, t)));
  };
  return {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

// A cut across the ribbon, in target pixels: both edges, each with the outside of its fringe.
struct Rib {
  std::array<Vec2, 4> points;
  Color color;  // premultiplied
  float u = 0;

  Vertex vertex(std::size_t i) const {
    Vertex vertex = plain_vertex(points[i], i == 0 || i == 3 ? transparent : color);
    vertex.u = u;
    vertex.v = i < 2 ? 0 : 1;
    return vertex;
  }
};

}  // namespace

Trail::Trail(Transform& transform, const TrailDef& def) : transform_(&transform) {
  set_def(def);
  lay();
}

void Trail::set_def(const TrailDef& def) {
  positive(def.life, "life");
  not_negative(def.width.value_or(0), "width");
  not_negative(def.end_width, "end_width");
  def_ = def;
  texture_ = def.texture;
}

void Trail::start() {
  if (emitting()) return;
  emitting_ = true;
  joins_next_ = false;
  lay();
}

void Trail::lay() {
  const Vec2 position = transform_->world_position();
  const bool joined = joins_next_ && !points_.empty();
  if (!joined || position != points_.back().position) {
    // It left that place in this step, however long it had stood there.
    if (joined) points_.back().time = last_laid_at_;
    if (points_.size() == max_points) points_.pop_front();
    points_.push_back({position, time_, joined});
  }
  joins_next_ = true;
  last_laid_at_ = time_;
}

void Trail::step(double dt) {
  time_ += dt;
  // A point that is too old stays while the next one is not, so that the tail shortens smoothly.
  const auto is_old = [&](const Point& point) { return time_ - point.time >= def_.life; };
  while (!points_.empty() && is_old(points_[0]) &&
         (points_.size() > 1 ? is_old(points_[1]) : !emitting_)) {
    points_.pop_front();
  }
  if (emitting_) lay();
}

void Trail::draw(Graphics& graphics) const {
  if (points_.size() < 2) return;
  const Placement at = graphics.place_unturned(*transform_, def_.layer);
  const Vec2 here = transform_->world_position();
  const double scale = std::sqrt(std::abs(at.to_pixels.determinant()));
  const double width = def_.width.value_or(8 * graphics.image_scale());
  const double fringe = graphics.antialias ? 0.5 : 0;
  const Sampler sampler = texture_ != nullptr ? graphics.sampler_for(*texture_) : Sampler{};

  const auto pixel = [&](std::size_t i) { return at.to_pixels.point(points_[i].position - here); };
  const auto age = [&](std::size_t i) { return (time_ - points_[i].time) / def_.life; };
  const auto is_joined = [&](std::size_t i) {
    return i > 0 && i < points_.size() && points_[i].joined;
  };
  const auto heading = [&](std::size_t to) {
    return is_joined(to) ? (pixel(to) - pixel(to - 1)).normalized() : Vec2{};
  };
  const auto rib = [&](std::size_t i) {
    Vec2 centre = pixel(i);
    if (age(i) > 1 && is_joined(i + 1)) {
      centre = centre.lerp(pixel(i + 1), std::min(1.0, mathf::inverse_lerp(age(i), age(i + 1), 1)));
    }
    const double t = std::clamp(age(i), 0.0, 1.0);
    const Vec2 along = heading(i) + heading(i + 1);
    const Vec2 side = (along == Vec2{} ? heading(i) : along.normalized()).perpendicular();
    const double half = mathf::lerp(width, def_.end_width, t) * scale / 2;
    Color color = mix(def_.color, def_.end_color.value_or(def_.color.faded(0)), t);
    if (half < fringe) color = color.faded(half / fringe);
    const double inner = std::max(half, fringe) - fringe;
    const double outer = inner + 2 * fringe;
    return Rib{{centre - side * outer, centre - side * inner, centre + side * inner,
                centre + side * outer},
               color.premultiplied(),
               static_cast<float>(1 - t)};
  };

  Rib from = rib(0);
  for (std::size_t i = 1; i < points_.size(); ++i) {
    const Rib to = rib(i);
    const std::array corners{from.points[0], from.points[3], to.points[0], to.points[3]};
    if (is_joined(i) && age(i) < 1 && graphics.visible(bounds_of(corners))) {
      for (std::size_t strip = 0; strip < 3; ++strip) {
        if (strip != 1 && fringe == 0) continue;
        graphics.list().add(
            at.order, sampler,
            {from.vertex(strip), to.vertex(strip), to.vertex(strip + 1), from.vertex(strip + 1)});
      }
    }
    from = to;
  }
}

void Trail::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(transform_);
  tracer.mark(texture_);
}

}  // namespace gmr
