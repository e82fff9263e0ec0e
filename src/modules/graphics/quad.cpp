#include "modules/graphics/quad.hpp"

#include <algorithm>

namespace gmr {
namespace {

Vertex between(const Vertex& a, const Vertex& b, double t) {
  const auto mix = [t](double from, double to) {
    return static_cast<float>(from + (to - from) * t);
  };
  const auto channel = [&](std::uint8_t Color::*part) {
    return static_cast<std::uint8_t>(std::lround(mix(a.color.*part, b.color.*part)));
  };
  const Color color{channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
  return {mix(a.x, b.x), mix(a.y, b.y), mix(a.u, b.u), mix(a.v, b.v), color};
}

}  // namespace

QuadCutter::QuadCutter(const std::array<Vec2, 4>& corners) {
  const double area = (corners[1] - corners[0]).cross(corners[3] - corners[0]);
  if (!std::isnormal(area)) return;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 along = (corners[(i + 1) % corners.size()] - corners[i]).normalized();
    const Vec2 inwards = area > 0 ? along.perpendicular() : -along.perpendicular();
    sides_[i] = {inwards, inwards.dot(corners[i])};
  }
}

void QuadCutter::cut(const Quad& quad, std::vector<Quad>& out) const {
  bool whole = true;
  for (const Side& side : sides_) {
    const auto inside = std::count_if(
        quad.begin(), quad.end(), [&](const Vertex& corner) { return side.depth_of(corner) >= 0; });
    if (inside == 0) return;
    whole &= inside == std::ssize(quad);
  }
  if (whole) return out.push_back(quad);
  cut_triangle(quad[0], quad[1], quad[2], out);
  cut_triangle(quad[0], quad[2], quad[3], out);
}

void QuadCutter::cut_triangle(const Vertex& a, const Vertex& b, const Vertex& c,
                              std::vector<Quad>& out) const {
  // A side adds one corner, or half as many again if rounding has dented the outline.
  std::array<Vertex, 13> outline{a, b, c};
  std::size_t count = 3;
  for (const Side& side : sides_) {
    const auto before = outline;
    const std::size_t count_before = count;
    count = 0;
    for (std::size_t i = 0; i < count_before; ++i) {
      const Vertex& from = before[i];
      const Vertex& to = before[(i + 1) % count_before];
      const double p = side.depth_of(from);
      const double q = side.depth_of(to);
      // Always measured from the inner end, so that triangles that share an edge leave no crack.
      if (p >= 0) outline[count++] = from;
      if (p >= 0 && q < 0) outline[count++] = between(from, to, p / (p - q));
      if (p < 0 && q >= 0) outline[count++] = between(to, from, q / (q - p));
    }
  }
  for (std::size_t i = 1; i + 1 < count; i += 2) {
    out.push_back({outline[0], outline[i], outline[i + 1], outline[std::min(i + 2, count - 1)]});
  }
}

}  // namespace gmr
