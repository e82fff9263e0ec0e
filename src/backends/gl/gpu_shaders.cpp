#include "backends/gl/gpu_shaders.hpp"

#include <algorithm>
#include <utility>

#include "backends/gl/gl.hpp"
#include "base/error.hpp"

namespace gmr {
namespace {

// What comes before a game's source. It hides premultiplied alpha, and which way up the target is.
constexpr const char* frame_source = R"(
uniform sampler2D IMAGE;
uniform vec4 gmr_frame;
in vec2 v_uv;
in vec4 v_color;
out vec4 gmr_result;
#define IMAGE_SIZE vec2(textureSize(IMAGE, 0))
#define TARGET_SIZE gmr_frame.xy
#define TIME gmr_frame.z
#define POSITION vec2(gl_FragCoord.x, abs(gmr_frame.w - gl_FragCoord.y))
#define TINT gmr_straight(v_color)
vec4 gmr_straight(vec4 color) { return vec4(color.rgb / max(color.a, 1e-6), color.a); }
vec4 pixel(sampler2D image, vec2 uv) { return gmr_straight(texture(image, uv)); }
vec4 pixel(vec2 uv) { return gmr_straight(texture(IMAGE, uv) * v_color); }
vec4 effect(vec2 uv);
void main() {
  vec4 color = clamp(effect(v_uv), 0.0, 1.0);
  gmr_result = gmr_masked(vec4(color.rgb * color.a, color.a));
}
)";

std::string whole_source(const ShaderSource& source, Dialect dialect, bool masked = false) {
  return text(preamble(dialect), mask_source(masked), frame_source, source.code(), "\n");
}

// Drivers disagree on what #line means, so the lines before the game's are counted instead.
std::string errors_in(const Gl& gl, const ShaderSource& source, Dialect dialect) {
  const std::string log = compile_errors(gl, whole_source(source, dialect));
  if (log.empty()) return "";
  const std::string head = preamble(dialect) + mask_source(false) + frame_source;
  return source.explain(log, static_cast<int>(std::count(head.begin(), head.end(), '\n')));
}

}  // namespace

ShaderId GpuShaders::create(const ShaderSource& source) {
  gl_.claim();
  Entry entry = link(source, false);
  const ShaderId id{++last_id_};
  shaders_.emplace(id, Variants{std::move(entry), {}, source});
  return id;
}

const GpuShaders::Entry& GpuShaders::entry_for(const DrawState& state) {
  Variants& variants = shaders_.at(state.shader);
  Entry& entry = state.mask ? variants.masked : variants.plain;
  if (entry.program.name == 0) entry = link(variants.source, bool(state.mask));
  return entry;
}

GpuShaders::Entry GpuShaders::link(const ShaderSource& source, bool masked) {
  std::string errors;
  Entry entry{link_program(gl_, whole_source(source, native_dialect, masked), 1, errors)};
  const GLuint name = entry.program.name;
  if (!errors.empty()) {
    const std::string in_source = errors_in(gl_, source, native_dialect);
    fail(Fault::file, in_source.empty() ? source.explain(errors, 0) : in_source);
  }

  entry.frame = gl_.GetUniformLocation(name, "gmr_frame");
  GLint unit = 0;
  for (const Uniform& uniform : source.uniforms()) {
    const GLint location = gl_.GetUniformLocation(name, uniform.name.c_str());
    if (uniform.kind == Uniform::Kind::texture) {
      gl_.Uniform1i(location, ++unit);
    } else {
      entry.slots.push_back({uniform, location});
    }
  }
  return entry;
}

std::string GpuShaders::web_errors(const ShaderSource& source) {
  gl_.claim();
  const bool can_tell = native_dialect != Dialect::web &&
                        compile_errors(gl_, preamble(Dialect::web) + "void main() {}\n").empty();
  return can_tell ? errors_in(gl_, source, Dialect::web) : "";
}

void GpuShaders::free_destroyed() {
  for (const ShaderId id : retired_) {
    gl_.DeleteProgram(shaders_.at(id).masked.program.name);
    gl_.DeleteProgram(shaders_.at(id).plain.program.name);
    shaders_.erase(id);
  }
  retired_ = std::exchange(destroyed_, {});
}

void GpuShaders::forget_programs() {
  for (auto& [id, variants] : shaders_) variants.plain = variants.masked = {};
}

void GpuShaders::send(const DrawState& state, Size target, bool bottom_first) {
  const Entry& entry = entry_for(state);
  const auto height = static_cast<float>(target.height);
  gl_.Uniform4f(entry.frame, static_cast<float>(target.width), height, state.time,
                bottom_first ? height : 0);
  std::span<const float> numbers = state.numbers;
  for (const Slot& slot : entry.slots) {
    send(slot, numbers.first(slot.uniform.numbers()));
    numbers = numbers.subspan(slot.uniform.numbers());
  }
}

void GpuShaders::send(const Slot& slot, std::span<const float> numbers) {
  if (slot.location < 0) return;  // the compiler found no use for it
  const Uniform& uniform = slot.uniform;
  if (uniform.kind == Uniform::Kind::matrix) {
    const auto give = uniform.width == 4   ? gl_.UniformMatrix2fv
                      : uniform.width == 9 ? gl_.UniformMatrix3fv
                                           : gl_.UniformMatrix4fv;
    give(slot.location, uniform.length, GL_FALSE, numbers.data());
  } else if (uniform.kind == Uniform::Kind::real) {
    const std::array give{gl_.Uniform1fv, gl_.Uniform2fv, gl_.Uniform3fv, gl_.Uniform4fv};
    give[uniform.width - 1](slot.location, uniform.length, numbers.data());
  } else {
    integers_.assign(numbers.begin(), numbers.end());
    const std::array give{gl_.Uniform1iv, gl_.Uniform2iv, gl_.Uniform3iv, gl_.Uniform4iv};
    give[uniform.width - 1](slot.location, uniform.length, integers_.data());
  }
}

}  // namespace gmr
