#include "backends/gl/batcher.hpp"

#include <algorithm>
#include <cmath>

namespace gmr {
namespace {

// This many quads of one texture pay for a draw call of their own, with the cheapest shader.
constexpr std::uint32_t long_stretch = 1024;
// So does a quad of this many pixels: a software rasteriser reads every sampler for each of them.
constexpr float large_quad = 256 * 256;

bool is_large(const Quad& quad) {
  const float cross = (quad[2].x - quad[0].x) * (quad[3].y - quad[1].y) -
                      (quad[2].y - quad[0].y) * (quad[3].x - quad[1].x);
  return std::abs(cross) / 2 >= large_quad;
}

}  // namespace

void Batcher::build(const DrawList& list) {
  batches_.assign(1, {});
  last_is_long_ = false;
  slots_.clear();
  quad_count_ = list.quads().size();
  for (const DrawList::Pass& pass : list.passes()) {
    if (pass.clear) {
      batches_.assign(1, {pass.clear});
      last_is_long_ = false;
    }
    const auto runs = list.runs_of(pass);
    for (auto run = runs.begin(); run != runs.end();) {
      const DrawList::Run& start = *run;
      std::uint32_t count = 0;
      for (; run != runs.end() && run->sampler == start.sampler && run->state == start.state;
           ++run) {
        count += run->count;
      }
      if (count == 0) continue;
      const bool shaded = start.state != 0 && list.states()[start.state].shader != ShaderId::none;
      add(start, count, shaded, count >= long_stretch || is_large(list.quads()[start.first]));
    }
  }
}

void Batcher::add(const DrawList::Run& start, std::uint32_t count, bool shaded, bool is_long) {
  const Sampler sampler = start.sampler;
  Batch* batch = &batches_.back();
  const auto* samplers = batch->samplers.data();
  auto slot = std::find(samplers, samplers + batch->sampler_count, sampler) - samplers;
  const bool stays_single = slot == 0 && batch->sampler_count <= 1;
  // A game's shader reads one image.
  const bool has_no_room = shaded || is_long || last_is_long_ || slot == Programs::max_textures;
  if ((!stays_single && has_no_room) || (batch->count > 0 && batch->state != start.state)) {
    batch = &batches_.emplace_back();
    slot = 0;
    last_is_long_ = false;
  }
  last_is_long_ |= is_long;

  if (batch->count == 0) batch->first = start.first;
  batch->state = start.state;
  batch->count += count;
  if (slot == batch->sampler_count) batch->samplers[batch->sampler_count++] = sampler;
  if (slot > 0) {
    slots_.resize(quad_count_);
    const std::array<std::uint8_t, 4> vertex{static_cast<std::uint8_t>(slot)};
    std::fill_n(slots_.begin() + start.first, count, Slots{vertex, vertex, vertex, vertex});
  }
}

}  // namespace gmr
