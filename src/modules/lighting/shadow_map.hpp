#pragma once

#include <array>
#include <vector>

#include "geometry/convex.hpp"

namespace gmr::lighting {

// What each of a light's rays meets. The rays are evenly spaced, clockwise, with the first half a
// step past the world's x axis. Distances are shares of the light's radius.
struct ShadowMap {
  static constexpr int max_rays = 1024;
  static constexpr std::size_t usual_bytes = 4096;

  // The first wall on a ray. Occluders that touch or overlap are one wall. Both are 1 for none.
  struct Wall {
    float entry = 1;
    float exit = 1;
  };

  // Empty when nothing casts a shadow.
  std::vector<Wall> walls;
};

using Octagon = std::array<Vec2, 8>;

// A convex outline around all that a light reaches, from its centre and in radii. It spares the
// pixels in shadow. A closer fit takes thin triangles, which cost a rasteriser more than they save.
Octagon lit_outline(const ShadowMap& map, double wall_depth, double reach);

// Makes shadow maps from convex pieces. A piece costs only the rays that cross it.
class ShadowCaster {
 public:
  void begin(Vec2 center, double radius, int rays);
  // The piece is in the world, and may touch the centre but not surround it.
  void add(const geometry::Convex& piece);
  void finish(ShadowMap& map);

 private:
  // Where one ray is inside one piece.
  struct Crossing {
    int ray;
    float entry;
    float exit;
  };

  void add_polygon();
  void add_ellipse(Vec2 center, Vec2 x_axis, Vec2 y_axis);
  // Calls `visit(ray, direction)` for at least the rays that pass between the corners.
  template <class Visit>
  void each_ray_across_corners(Visit visit) const;
  void cross(int ray, double entry, double exit);

  Vec2 center_;
  double scale_ = 1;
  std::vector<Vec2> directions_;
  std::vector<Vec2> corners_;  // of the piece, from the centre and in radii
  std::vector<Crossing> crossings_;
};

}  // namespace gmr::lighting
