#include "backends/gl/programs.hpp"

#include <bit>

#include "backends/gl/gl.hpp"
#include "base/error.hpp"

namespace gmr {
namespace {

constexpr const char* vertex_source = R"(
in vec2 a_position;
in vec2 a_uv;
in vec4 a_color;
uniform vec4 gmr_to_clip;
out vec2 v_uv;
out vec4 v_color;
#if TEXTURES > 1
in float a_slot;
out float v_slot;
#endif
void main() {
  v_uv = a_uv;
  v_color = a_color;
#if TEXTURES > 1
  v_slot = a_slot;
#endif
  gl_Position = vec4(a_position * gmr_to_clip.xy + gmr_to_clip.zw, 0.0, 1.0);
})";

// A quad has one slot at all four corners, and the tests allow for rounding. A `flat` varying would
// make ANGLE on Metal rewrite the index buffer for each draw.
// GLSL 3.30 indexes samplers only by constants, so the choice is a tree of branches. textureLod is
// defined inside a branch, where texture is not.
std::string sample_among(int first, int count) {
  if (count == 1) return text("textureLod(textures[", first, "], v_uv, 0.0)");
  const int half = count / 2;
  return text("(v_slot < ", first + half - 1, ".5 ? ", sample_among(first, half), " : ",
              sample_among(first + half, half), ")");
}

std::string fragment_source(int textures, bool masked) {
  return text(preamble(native_dialect), "uniform sampler2D textures[", textures,
              "];\nin vec2 v_uv;\nin vec4 v_color;\n", textures > 1 ? "in float v_slot;\n" : "",
              "out vec4 pixel;\n", mask_source(masked),
              "void main() { pixel = gmr_masked(v_color * ",
              textures > 1 ? sample_among(0, textures) : "texture(textures[0], v_uv)", "); }\n");
}

GLuint compile(const Gl& gl, GLenum stage, const std::string& source) {
  const GLuint shader = gl.CreateShader(stage);
  const char* letters = source.c_str();
  gl.ShaderSource(shader, 1, &letters, nullptr);
  gl.CompileShader(shader);
  return shader;
}

void attach(const Gl& gl, GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = compile(gl, stage, source);
  gl.AttachShader(program, shader);
  gl.DeleteShader(shader);
}

// The log of a shader or program whose `status` is false. It is never empty then.
template <class GetStatus, class GetLog>
std::string errors_of(GLuint name, GLenum status, GetStatus get_status, GetLog get_log) {
  GLint succeeded = 0;
  get_status(name, status, &succeeded);
  if (succeeded != 0) return "";
  std::array<char, 4096> log{};
  get_log(name, log.size(), nullptr, log.data());
  return log[0] != 0 ? log.data() : "the graphics driver gives no reason";
}

Program build(const Gl& gl, int textures, bool masked) {
  std::string errors;
  const Program program = link_program(gl, fragment_source(textures, masked), textures, errors);
  if (!errors.empty()) {
    fail(Fault::state, "the graphics driver refused the engine's shader: ", errors);
  }
  for (int slot = 0; slot < textures; ++slot) {
    gl.Uniform1i(gl.GetUniformLocation(program.name, text("textures[", slot, "]").c_str()), slot);
  }
  return program;
}

}  // namespace

std::string preamble(Dialect dialect) {
  if (dialect == Dialect::desktop) return "#version 330 core\n";
  return "#version 300 es\nprecision highp float;\nprecision highp int;\n";
}

const char* mask_source(bool masked) {
  if (!masked) return "vec4 gmr_masked(vec4 color) { return color; }\n";
  return R"(
uniform sampler2D gmr_mask;
uniform vec4 gmr_mask_place;
vec4 gmr_masked(vec4 color) {
  vec2 place = vec2(gl_FragCoord.x, abs(gmr_mask_place.z - gl_FragCoord.y)) - gmr_mask_place.xy;
  vec2 uv = place / vec2(textureSize(gmr_mask, 0));
  float shown = uv == clamp(uv, 0.0, 1.0) ? textureLod(gmr_mask, uv, 0.0).a : 0.0;
  return mix(vec4(gmr_mask_place.w), color, shown);
}
)";
}

std::string compile_errors(const Gl& gl, const std::string& fragment) {
  const GLuint shader = compile(gl, GL_FRAGMENT_SHADER, fragment);
  std::string errors = errors_of(shader, GL_COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog);
  gl.DeleteShader(shader);
  return errors;
}

Program link_program(const Gl& gl, const std::string& fragment, int textures, std::string& errors) {
  if (is_context_lost()) return {};
  const GLuint name = gl.CreateProgram();
  attach(gl, name, GL_VERTEX_SHADER,
         text(preamble(native_dialect), "#define TEXTURES ", textures, "\n", vertex_source));
  attach(gl, name, GL_FRAGMENT_SHADER, fragment);
  GLuint location = 0;
  for (const char* attribute : {"a_position", "a_uv", "a_color", "a_slot"}) {
    gl.BindAttribLocation(name, location++, attribute);
  }
  gl.LinkProgram(name);
  errors = errors_of(name, GL_LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog);
  if (!errors.empty()) {
    gl.DeleteProgram(name);
    if (is_context_lost()) errors.clear();
    return {};
  }
  gl.UseProgram(name);
  gl.Uniform1i(gl.GetUniformLocation(name, "gmr_mask"), mask_unit);
  return {name, gl.GetUniformLocation(name, "gmr_to_clip"),
          gl.GetUniformLocation(name, "gmr_mask_place")};
}

const Program& Programs::for_textures(int count, bool masked) {
  const auto index = std::bit_width(static_cast<unsigned>(count - 1));
  Program& program = programs_[masked ? 1 : 0][index];
  if (program.name == 0) program = build(gl_, 1 << index, masked);
  return program;
}

}  // namespace gmr
