#include "modules/graphics/draw_states.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>

#include "base/error.hpp"

namespace gmr {
namespace {

// The indices below this one are kept for every value that a Blend could have.
constexpr DrawStates::Index first_shaded =
    DrawStates::Index{std::numeric_limits<std::underlying_type_t<Blend>>::max()} + 1;
constexpr std::size_t max_shaded = 1'000'000;
constexpr std::size_t max_numbers = 16'000'000;

bool same(const DrawState& a, const DrawState& b) {
  return a.blend == b.blend && a.shader == b.shader && a.time == b.time && a.mask == b.mask &&
         std::equal(a.numbers.begin(), a.numbers.end(), b.numbers.begin(), b.numbers.end()) &&
         std::equal(a.textures.begin(), a.textures.end(), b.textures.begin(), b.textures.end());
}

}  // namespace

DrawStates::Index DrawStates::add(const DrawState& state) {
  if (state.shader == ShaderId::none && !state.mask) return static_cast<Index>(state.blend);
  const Index next = first_shaded + static_cast<Index>(shaded_.size());
  if (same(state, (*this)[next - 1])) return next - 1;
  if (shaded_.size() >= max_shaded || numbers_.size() >= max_numbers) {
    fail(Fault::range, "this frame is over the limit of changes to shaders and their uniforms");
  }
  numbers_.insert(numbers_.end(), state.numbers.begin(), state.numbers.end());
  textures_.insert(textures_.end(), state.textures.begin(), state.textures.end());
  shaded_.push_back(
      {state.blend, state.shader, state.time, numbers_.size(), textures_.size(), state.mask});
  return next;
}

DrawState DrawStates::operator[](Index index) const {
  if (index < first_shaded) return {static_cast<Blend>(index)};
  const Shaded& state = shaded_[index - first_shaded];
  const Shaded before = index == first_shaded ? Shaded{} : shaded_[index - first_shaded - 1];
  return {state.blend,
          state.shader,
          state.time,
          std::span(numbers_).first(state.numbers_end).subspan(before.numbers_end),
          std::span(textures_).first(state.textures_end).subspan(before.textures_end),
          state.mask};
}

void DrawStates::move_masks(int x, int y) {
  for (Shaded& state : shaded_) {
    state.mask.x += x;
    state.mask.y += y;
  }
}

void DrawStates::clear() {
  shaded_.clear();
  numbers_.clear();
  textures_.clear();
}

}  // namespace gmr
