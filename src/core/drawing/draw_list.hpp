#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/drawing/color.hpp"
#include "core/drawing/texture.hpp"

namespace gmr {

inline constexpr int default_layer = 100;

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

struct Sampler {
  TextureId texture = TextureId::none;
  Filter filter = Filter::point;

  friend constexpr bool operator==(Sampler, Sampler) = default;
};

// A draw's place within its pass. Lower is drawn first, and equals keep their call order.
struct Order {
  int layer = default_layer;
  double z = 0;

  friend constexpr bool operator==(const Order&, const Order&) = default;
  friend constexpr bool operator<(const Order& a, const Order& b) {
    return a.layer != b.layer ? a.layer < b.layer : a.z < b.z;
  }
};

// One frame's drawing, as quads that are ready for the GPU. It keeps its memory between frames.
class DrawList {
 public:
  static constexpr std::size_t max_quads = 4'000'000;

  // Neighbouring quads that differ in nothing but their vertices.
  struct Run {
    Order order;
    Sampler sampler;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  struct Pass {
    std::uint32_t first_run = 0;
    std::optional<Color> clear;
    bool in_order = true;
  };

  DrawList() { reset(); }

  void add(const Order& order, Sampler sampler, const Quad& quad) {
    if (open_run_ == nullptr || open_run_->sampler != sampler || open_run_->order != order ||
        quads_.size() >= max_quads) [[unlikely]] {
      begin_run(order, sampler);
    }
    ++open_run_->count;
    quads_.push_back(quad);
  }
  // What is added from now on is above all that was added before.
  void begin_pass();
  // Covers all that was added before.
  void clear(Color color);

  // Puts the runs, and their quads with them, in the order in which to draw them.
  void sort();
  void reset();

  std::span<const Pass> passes() const { return passes_; }
  std::span<const Run> runs_of(const Pass& pass) const;
  std::span<const Quad> quads() const { return quads_; }

 private:
  void begin_run(const Order& order, Sampler sampler);

  std::vector<Quad> quads_;
  std::vector<Run> runs_;
  std::vector<Pass> passes_;
  Run* open_run_ = nullptr;
  std::vector<Quad> unsorted_;
};

}  // namespace gmr
