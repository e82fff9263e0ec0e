#pragma once

#include <array>
#include <vector>

#include "backends/gl/programs.hpp"
#include "modules/graphics/draw_list.hpp"

namespace gmr {

// Groups a sorted DrawList into as few draw calls as is worth while.
class Batcher {
 public:
  struct Batch {
    std::optional<Color> clear;  // comes before the quads
    DrawStates::Index state = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::array<Sampler, Programs::max_textures> samplers;
    int sampler_count = 0;
  };
  // Which of its batch's samplers each vertex of a quad uses.
  using Slots = std::array<std::array<std::uint8_t, 4>, 4>;

  void build(const DrawList& list);
  std::span<const Batch> batches() const { return batches_; }
  // One for each quad, or none if no batch has a second sampler.
  std::span<const Slots> slots() const { return slots_; }

 private:
  void add(const DrawList::Run& start, std::uint32_t count, bool shaded, bool is_long);

  std::vector<Batch> batches_;
  std::vector<Slots> slots_;
  std::size_t quad_count_ = 0;
  bool last_is_long_ = false;
};

}  // namespace gmr
