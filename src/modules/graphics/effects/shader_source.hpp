#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "modules/graphics/draw_states.hpp"

namespace gmr {

struct Uniform {
  enum class Kind : std::uint8_t { real, integer, matrix, texture };

  std::string name;
  std::string_view type;  // as GLSL spells it
  Kind kind = Kind::real;
  int width = 1;   // numbers in one item
  int length = 1;  // items, of which only an array has more

  std::size_t numbers() const { return static_cast<std::size_t>(width) * length; }
};

// A game's fragment shader. Its uniforms are read from the text, and not asked of the driver, so
// that the same ones exist on every machine, whatever a compiler finds unused.
class ShaderSource {
 public:
  static constexpr int max_textures = 7;

  // Throws, with the file and line, for what no driver should be given.
  ShaderSource(std::string path, std::string_view code);

  const std::string& path() const { return path_; }
  // With its comments blanked, so that each line keeps its number.
  const std::string& code() const { return code_; }
  std::span<const Uniform> uniforms() const { return uniforms_; }

  // Turns a driver's log into "file:line: message", given how many lines it read before the code.
  std::string explain(std::string_view log, int lines_before) const;

 private:
  std::string path_;
  std::string code_;
  std::vector<Uniform> uniforms_;
};

// Where shaders live on the GPU. It outlives every Shader.
class ShaderStore {
 public:
  // Throws, with the file and line, if it does not compile.
  virtual ShaderId create(const ShaderSource& source) = 0;
  // Why WebGL would refuse it, if it would and this driver can tell.
  virtual std::string web_errors(const ShaderSource& source) = 0;
  // The shader lasts until the next frame is drawn, so queued draws need not hold it.
  virtual void destroy(ShaderId id) = 0;

 protected:
  ~ShaderStore() = default;
};

}  // namespace gmr
