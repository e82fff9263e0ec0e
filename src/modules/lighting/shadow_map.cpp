#include "modules/lighting/shadow_map.hpp"

#include <algorithm>
#include <numbers>

#include "base/math/affine.hpp"

namespace gmr::lighting {
namespace {

// Each piece is this much larger than it is, in radii, so that no ray slips through a joint.
constexpr double padding = 1e-7;
// Pieces that are nearer along a ray than this are one wall.
constexpr float joint = 1e-3F;

// The angle of a vector in turns, from -0.5 to 0.5, to within a tenth of the narrowest ray.
double rough_turns(Vec2 v) {
  const double x = std::abs(v.x);
  const double y = std::abs(v.y);
  const double t = std::min(x, y) / std::max({x, y, 1e-300});
  double turns = t * (0.158416 + t * t * (-0.045946 + t * t * 0.012627));
  if (y > x) turns = 0.25 - turns;
  if (v.x < 0) turns = 0.5 - turns;
  return v.y < 0 ? -turns : turns;
}

}  // namespace

Octagon lit_outline(const ShadowMap& map, double wall_depth, double reach) {
  constexpr double diagonal = std::numbers::sqrt2 / 2;
  constexpr Octagon sides{{{1, 0},
                           {diagonal, diagonal},
                           {0, 1},
                           {-diagonal, diagonal},
                           {-1, 0},
                           {-diagonal, -diagonal},
                           {0, -1},
                           {diagonal, -diagonal}}};
  // How far the light goes towards each side.
  std::array<double, 8> extents{};
  if (map.walls.empty()) {
    extents.fill(reach);
  } else {
    // A pixel between two rays is lit no farther than the longer.
    const double degrees = 360.0 / static_cast<double>(map.walls.size());
    const Affine step = Affine::placing({}, Vec2::from_angle(degrees));
    Vec2 way = Vec2::from_angle(degrees / 2);
    for (const ShadowMap::Wall& wall : map.walls) {
      const Vec2 end = way * std::min(wall.entry + wall_depth, reach);
      for (std::size_t i = 0; i < 8; ++i) extents[i] = std::max(extents[i], end.dot(sides[i]));
      way = step.vector(way);
    }
    for (double& extent : extents) extent = std::min(extent + step.x.y, reach);
  }
  Octagon corners;
  for (std::size_t i = 0; i < 8; ++i) {
    const double aside = extents[(i + 1) % 8] / diagonal - extents[i];
    corners[i] = sides[i] * extents[i] + sides[i].perpendicular() * aside;
  }
  return corners;
}

void ShadowCaster::begin(Vec2 center, double radius, int rays) {
  center_ = center;
  scale_ = 1 / radius;
  crossings_.clear();
  if (std::ssize(directions_) == rays) return;
  directions_.clear();
  const Affine step = Affine::placing({}, Vec2::from_angle(360.0 / rays));
  for (Vec2 way = Vec2::from_angle(180.0 / rays); std::ssize(directions_) < rays;
       way = step.vector(way)) {
    directions_.push_back(way);
  }
}

void ShadowCaster::add(const geometry::Convex& piece) {
  corners_.clear();
  for (const Vec2 point : piece.points) corners_.push_back((point - center_) * scale_);
  if (piece.axes != nullptr) {
    add_ellipse(corners_[0], piece.axes[0] * scale_, piece.axes[1] * scale_);
  } else if (piece.radius > 0) {
    add_ellipse(corners_[0], {piece.radius * scale_, 0}, {0, piece.radius * scale_});
  } else if (corners_.size() > 1) {
    add_polygon();
  }
}

template <class Visit>
void ShadowCaster::each_ray_across_corners(Visit visit) const {
  const double start = rough_turns(corners_[0]);
  double low = 0;
  double high = 0;
  bool all_round = false;
  for (const Vec2 corner : corners_) {
    if (!corner.finite()) return;
    double turns = rough_turns(corner) - start;
    turns += turns > 0.5 ? -1 : (turns < -0.5 ? 1 : 0);
    low = std::min(low, turns);
    high = std::max(high, turns);
    all_round |= corner.length_squared() < padding;
  }
  // At half a turn the centre is on or in the outline, and the corners do not tell the side.
  all_round |= high - low > 0.49;
  const int rays = static_cast<int>(directions_.size());
  const int first = static_cast<int>((start + low + 2) * rays + 0.25);
  const int end = all_round ? first + rays : static_cast<int>((start + high + 2) * rays + 0.75);
  for (int i = first, ray = first % rays; i < end; ++i, ray = ray + 1 == rays ? 0 : ray + 1) {
    visit(ray, directions_[ray]);
  }
}

// The line of a ray is inside a convex outline between the two sides that it crosses. A segment
// is an outline of two sides.
void ShadowCaster::add_polygon() {
  each_ray_across_corners([this](int ray, Vec2 way) {
    double entry = HUGE_VAL;
    double exit = -HUGE_VAL;
    Vec2 from = corners_.back();
    double from_side = way.cross(from);
    for (const Vec2 to : corners_) {
      const double to_side = way.cross(to);
      if (std::min(from_side, to_side) <= padding && std::max(from_side, to_side) >= -padding &&
          from_side != to_side) {
        const double share = std::clamp(from_side / (from_side - to_side), 0.0, 1.0);
        const double distance = way.dot(from + (to - from) * share);
        entry = std::min(entry, distance);
        exit = std::max(exit, distance);
      }
      from = to;
      from_side = to_side;
    }
    cross(ray, entry, exit);
  });
}

// It is the unit circle in the frame of its axes.
void ShadowCaster::add_ellipse(Vec2 center, Vec2 x_axis, Vec2 y_axis) {
  const auto to_unit = Affine{x_axis, y_axis, center}.inverse();
  if (!to_unit) return;
  corners_.assign({center - x_axis - y_axis, center + x_axis - y_axis, center + x_axis + y_axis,
                   center - x_axis + y_axis});
  const Vec2 from = to_unit->origin;
  each_ray_across_corners([&](int ray, Vec2 way) {
    const Vec2 along = to_unit->vector(way);
    const double squared = along.length_squared();
    const double aside = along.cross(from);
    if (aside * aside > squared) return;
    const double half = std::sqrt(squared - aside * aside);
    cross(ray, (-along.dot(from) - half) / squared, (-along.dot(from) + half) / squared);
  });
}

void ShadowCaster::cross(int ray, double entry, double exit) {
  if (!(entry < 1 && exit > padding)) return;
  crossings_.push_back(
      {ray, static_cast<float>(std::max(entry, 0.0)), static_cast<float>(std::min(exit, 1.0))});
}

void ShadowCaster::finish(ShadowMap& map) {
  map.walls.assign(crossings_.empty() ? 0 : directions_.size(), {});
  for (const Crossing& crossing : crossings_) {
    ShadowMap::Wall& wall = map.walls[crossing.ray];
    if (crossing.entry < wall.entry) wall = {crossing.entry, crossing.exit};
  }
  // Each round adds at least the next piece to a wall. Only its first stretch is ever lit, so a
  // few rounds do, and a wall that is cut short errs on the dark side.
  for (int round = 0; round < 4; ++round) {
    for (const Crossing& crossing : crossings_) {
      float& exit = map.walls[crossing.ray].exit;
      exit = std::max(exit, crossing.entry <= exit + joint ? crossing.exit : 0);
    }
  }
}

}  // namespace gmr::lighting
