#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "backends/gl/gl_context.hpp"

namespace gmr {

// The locations of a vertex's attributes.
enum class Attribute : std::uint8_t { position, uv, color, slot };

struct Program {
  std::uint32_t name = 0;
  int to_clip = -1;  // a vec4 uniform: scale, then offset
  // A vec4 uniform: the mask's corner, the height of a flipped target, and the value of each
  // channel that leaves the target as it is.
  int mask_place = -1;
};

// Above the units that a batch or a game's shader can use.
inline constexpr std::uint32_t mask_unit = 8;
// GLSL that defines `vec4 gmr_masked(vec4)`, which applies the mask, if any, to this pixel's
// colour.
const char* mask_source(bool masked);

// The GLSL of OpenGL 3.3, and that of WebGL 2.
enum class Dialect : std::uint8_t { desktop, web };
#ifdef __EMSCRIPTEN__
inline constexpr Dialect native_dialect = Dialect::web;
#else
inline constexpr Dialect native_dialect = Dialect::desktop;
#endif

// The lines that a source starts with.
std::string preamble(Dialect dialect);
// What the driver says against a fragment shader, or nothing if it compiles.
std::string compile_errors(const Gl& gl, const std::string& fragment);
// Joins a fragment shader to the engine's vertex shader, and makes the program current. If that
// fails, the program has no name and `errors` says why. A lost context is no error.
Program link_program(const Gl& gl, const std::string& fragment, int textures, std::string& errors);

// The built-in shaders. A vertex's slot picks one of several textures, so that one draw call can
// use them all. Branching among samplers is slow on a software rasteriser, so there is a program
// for each power of two, compiled on first use.
class Programs {
 public:
  static constexpr int max_textures = 8;

  explicit Programs(const Gl& gl) : gl_(gl) {}
  const Program& for_textures(int count, bool masked = false);
  // They have gone with a lost context.
  void forget() { programs_ = {}; }

 private:
  const Gl& gl_;
  std::array<std::array<Program, 4>, 2> programs_;
};

}  // namespace gmr
