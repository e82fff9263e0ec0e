#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "modules/graphics/texture.hpp"

namespace gmr {

struct Sampler {
  TextureId texture = TextureId::none;
  Filter filter = Filter::point;
  bool repeats = false;

  friend constexpr bool operator==(Sampler, Sampler) = default;
};

// `light` multiplies by twice the colour, so that it can brighten too.
enum class Blend : std::uint8_t { normal, add, multiply, light };

// Names a game's shader on the GPU. Zero is the engine's own.
enum class ShaderId : std::uint32_t { none = 0 };

// A texture whose alpha says how much of a draw shows, and where its corner is on the target.
// Nothing shows outside it.
struct Mask {
  TextureId texture = TextureId::none;
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Mask, Mask) = default;
  explicit operator bool() const { return texture != TextureId::none; }
};

// How quads are drawn. It only views its uniforms' values, which are in the order of declaration.
struct DrawState {
  Blend blend = Blend::normal;
  ShaderId shader = ShaderId::none;
  float time = 0;
  std::span<const float> numbers;
  std::span<const Sampler> textures;
  Mask mask;
};

// Copies of the states that one DrawList uses. Index 0 is the default state.
class DrawStates {
 public:
  using Index = std::uint32_t;

  // A state with no shader or mask, or one equal to the last, gets the index that it had before.
  Index add(const DrawState& state);
  // Good until the next `add`.
  DrawState operator[](Index index) const;
  // Those of all states.
  std::span<const Sampler> textures() const { return textures_; }
  void move_masks(int x, int y);
  void clear();

 private:
  struct Shaded {
    Blend blend;
    ShaderId shader;
    float time;
    std::size_t numbers_end;
    std::size_t textures_end;
    Mask mask;
  };

  std::vector<Shaded> shaded_;
  std::vector<float> numbers_;
  std::vector<Sampler> textures_;
};

}  // namespace gmr
