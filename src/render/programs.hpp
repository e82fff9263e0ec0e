#pragma once

#include <array>
#include <cstdint>

#include "render/gl_context.hpp"

namespace gmr {

// The locations of a vertex's attributes.
enum class Attribute : std::uint8_t { position, uv, color, slot };

struct Program {
  std::uint32_t name = 0;
  int to_clip = -1;  // a vec4 uniform: scale, then offset
};

// The built-in shaders. A vertex's slot picks one of several textures, so that one draw call can
// cross them. Choosing is dear on a software rasteriser, so there is a program for each power of
// two, compiled when it is first needed.
class Programs {
 public:
  static constexpr int max_textures = 8;

  explicit Programs(const Gl& gl) : gl_(gl) {}
  const Program& for_textures(int count);

 private:
  const Gl& gl_;
  std::array<Program, 4> programs_;
};

}  // namespace gmr
