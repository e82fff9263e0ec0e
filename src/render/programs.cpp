#include "render/programs.hpp"

#include <bit>

#include "core/error.hpp"
#include "render/gl.hpp"

namespace gmr {
namespace {

#ifdef __EMSCRIPTEN__
constexpr const char* preamble = "#version 300 es\nprecision highp float;\n";
#else
constexpr const char* preamble = "#version 330 core\n";
#endif

constexpr const char* vertex_source = R"(
in vec2 a_position;
in vec2 a_uv;
in vec4 a_color;
uniform vec4 to_clip;
out vec2 v_uv;
out vec4 v_color;
#if TEXTURES > 1
in float a_slot;
flat out float v_slot;
#endif
void main() {
  v_uv = a_uv;
  v_color = a_color;
#if TEXTURES > 1
  v_slot = a_slot;
#endif
  gl_Position = vec4(a_position * to_clip.xy + to_clip.zw, 0.0, 1.0);
})";

// GLSL 3.30 indexes samplers only by constants, so the choice is a tree of branches. textureLod is
// defined inside a branch, where texture is not.
std::string sample_among(int first, int count) {
  if (count == 1) return text("textureLod(textures[", first, "], v_uv, 0.0)");
  const int half = count / 2;
  return text("(v_slot < ", first + half - 1, ".5 ? ", sample_among(first, half), " : ",
              sample_among(first + half, half), ")");
}

std::string fragment_source(int textures) {
  return text("uniform sampler2D textures[TEXTURES];\nin vec2 v_uv;\nin vec4 v_color;\n",
              textures > 1 ? "flat in float v_slot;\n" : "", "out vec4 pixel;\n",
              "void main() { pixel = v_color * ",
              textures > 1 ? sample_among(0, textures) : "texture(textures[0], v_uv)", "; }\n");
}

void attach(const Gl& gl, GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = gl.CreateShader(stage);
  const char* letters = source.c_str();
  gl.ShaderSource(shader, 1, &letters, nullptr);
  gl.CompileShader(shader);
  gl.AttachShader(program, shader);
  gl.DeleteShader(shader);
}

Program build(const Gl& gl, int textures) {
  const GLuint name = gl.CreateProgram();
  const std::string head = text(preamble, "#define TEXTURES ", textures, "\n");
  attach(gl, name, GL_VERTEX_SHADER, head + vertex_source);
  attach(gl, name, GL_FRAGMENT_SHADER, head + fragment_source(textures));
  GLuint location = 0;
  for (const char* attribute : {"a_position", "a_uv", "a_color", "a_slot"}) {
    gl.BindAttribLocation(name, location++, attribute);
  }
  gl.LinkProgram(name);

  GLint linked = 0;
  gl.GetProgramiv(name, GL_LINK_STATUS, &linked);
  if (linked == 0) {
    std::array<char, 1024> log{};
    gl.GetProgramInfoLog(name, log.size(), nullptr, log.data());
    fail(Fault::state, "the graphics driver refused the engine's shader: ", log.data());
  }
  gl.UseProgram(name);
  for (int slot = 0; slot < textures; ++slot) {
    gl.Uniform1i(gl.GetUniformLocation(name, text("textures[", slot, "]").c_str()), slot);
  }
  return {name, gl.GetUniformLocation(name, "to_clip")};
}

}  // namespace

const Program& Programs::for_textures(int count) {
  const auto index = std::bit_width(static_cast<unsigned>(count - 1));
  Program& program = programs_[index];
  if (program.name == 0) program = build(gl_, 1 << index);
  return program;
}

}  // namespace gmr
