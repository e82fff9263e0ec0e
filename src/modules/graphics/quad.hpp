#pragma once

#include <array>
#include <vector>

#include "base/color.hpp"
#include "base/math/vec2.hpp"

namespace gmr {

// In the target's pixels, with a premultiplied colour.
struct Vertex {
  float x;
  float y;
  float u;
  float v;
  Color color;
};

// Corners in order around it. A triangle repeats its last corner.
using Quad = std::array<Vertex, 4>;

// Cuts quads to a parallelogram. Unlike the GPU's scissor it can be turned, and splits no batch.
class QuadCutter {
 public:
  // Leaves nothing.
  QuadCutter() = default;
  // The corners are in order, either way round.
  explicit QuadCutter(const std::array<Vec2, 4>& corners);

  // Appends the part of `quad` that is inside.
  void cut(const Quad& quad, std::vector<Quad>& out) const;

 private:
  struct Side {
    Vec2 inwards;
    double offset = 1;

    double depth_of(const Vertex& vertex) const {
      return inwards.dot({vertex.x, vertex.y}) - offset;
    }
  };

  void cut_triangle(const Vertex& a, const Vertex& b, const Vertex& c,
                    std::vector<Quad>& out) const;

  std::array<Side, 4> sides_;
};

}  // namespace gmr
