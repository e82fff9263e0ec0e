#pragma once

#include <vector>

#include "modules/graphics/graphics.hpp"

namespace gmr {

// Triangles whose corners each have a colour and a place in a texture. The number of points is
// fixed. Each setter throws, and changes nothing, if its values do not fit.
class Mesh final : public Managed {
 public:
  // It starts as a white fan from the first point, with the texture stretched over its bounds.
  explicit Mesh(std::span<const Vec2> points);

  struct Corner {
    Vec2 point;
    Vec2 uv;
    Color color;
  };

  std::size_t size() const { return corners_.size(); }
  // A negative index counts from the end.
  Corner& corner(std::int64_t index);
  std::span<const Corner> corners() const { return corners_; }
  // `what` names the values in an error.
  template <class T>
  void set_all(T Corner::*part, const std::vector<T>& values, std::string_view what) {
    check_count(values.size(), what);
    for (std::size_t i = 0; i < values.size(); ++i) corners_[i].*part = values[i];
  }

  // Three for each triangle.
  const std::vector<int>& indices() const { return indices_; }
  void set_indices(const std::vector<int>& indices);

  void draw(Graphics& graphics, const Placement& at, Color tint) const;

  void trace(Tracer& tracer) const override { tracer.mark(texture); }
  std::size_t weight() const override {
    return corners_.size() * sizeof(Corner) + indices_.size() * sizeof(int);
  }

  Ref<Texture> texture;

 private:
  void check_count(std::size_t count, std::string_view what) const;

  std::vector<Corner> corners_;
  std::vector<int> indices_;
};

}  // namespace gmr
