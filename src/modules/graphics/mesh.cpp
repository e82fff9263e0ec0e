#include "modules/graphics/mesh.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/math/mathf.hpp"
#include "modules/graphics/convex_fill.hpp"

namespace gmr {
namespace {

constexpr std::size_t max_points = 1'000'000;
constexpr std::size_t max_triangles = 2'000'000;

float to_texture_place(double value) {
  return std::abs(value) < 1e30 ? static_cast<float>(value) : 0;
}

}  // namespace

Mesh::Mesh(std::span<const Vec2> points) {
  if (points.size() < 3) fail(Fault::argument, "a mesh needs 3 points, got ", points.size());
  if (points.size() > max_points) {
    fail(Fault::range, "a mesh is over the limit of ", max_points, " points");
  }
  const Rect box = bounds_of(points);
  corners_.reserve(points.size());
  for (const Vec2 point : points) {
    const Vec2 uv{mathf::inverse_lerp(box.x, box.right(), point.x),
                  mathf::inverse_lerp(box.y, box.bottom(), point.y)};
    corners_.push_back({point, uv, white});
  }
  for (int i = 2; i < std::ssize(points); ++i) indices_.insert(indices_.end(), {0, i - 1, i});
}

Mesh::Corner& Mesh::corner(std::int64_t index) {
  const std::int64_t count = std::ssize(corners_);
  if (index < -count || index >= count) {
    fail(Fault::argument, "there is no point ", index, " in a mesh of ", count);
  }
  return corners_[static_cast<std::size_t>(index < 0 ? index + count : index)];
}

void Mesh::check_count(std::size_t count, std::string_view what) const {
  if (count == size()) return;
  fail(Fault::argument, "expected ", size(), " ", what, ", as many as the mesh has points, got ",
       count);
}

void Mesh::set_indices(const std::vector<int>& indices) {
  if (indices.size() % 3 != 0) {
    fail(Fault::argument, "expected three indices for each triangle, got ", indices.size());
  }
  if (indices.size() > 3 * max_triangles) {
    fail(Fault::range, "a mesh is over the limit of ", max_triangles, " triangles");
  }
  for (const int index : indices) {
    if (index >= 0 && index < std::ssize(corners_)) continue;
    fail(Fault::argument, "the index ", index, " names no point in a mesh of ", size());
  }
  const std::size_t before = weight();
  indices_ = indices;
  weight_changed(before);
}

void Mesh::draw(Graphics& graphics, const Placement& at, Color tint) const {
  Sampler sampler;
  if (texture != nullptr) {
    sampler = graphics.sampler_for(*texture);
    // Only if it must, since a repeating texture blends its opposite edges.
    sampler.repeats = std::any_of(corners_.begin(), corners_.end(), [](const Corner& corner) {
      return std::max(std::abs(corner.uv.x - 0.5), std::abs(corner.uv.y - 0.5)) > 0.5 + 1e-9;
    });
  }
  for (std::size_t first = 0; first < indices_.size(); first += 3) {
    const auto corner = [&](int i) -> const Corner& { return corners_[indices_[first + i]]; };
    const auto pixel = [&](int i) { return at.to_pixels.point(corner(i).point); };
    const std::array pixels{pixel(0), pixel(1), pixel(2)};
    if (!graphics.visible(bounds_of(pixels))) continue;
    Quad quad;
    for (int i = 0; i < 3; ++i) {
      quad[i] = plain_vertex(pixels[i], (corner(i).color * tint).premultiplied());
      quad[i].u = to_texture_place(corner(i).uv.x);
      quad[i].v = to_texture_place(corner(i).uv.y);
    }
    quad[3] = quad[2];
    graphics.list().add(at.order, sampler, quad);
  }
}

}  // namespace gmr
