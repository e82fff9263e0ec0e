#include "modules/scenes/transition.hpp"

#include <array>
#include <utility>

#include "base/error.hpp"

namespace gmr {
namespace {

// With `inward`, the circle closes on the picture's centre; without, it opens from there.
constexpr std::string_view built_in_source = R"(
uniform float progress;
uniform int shape;
uniform bool inward;

vec4 effect(vec2 uv) {
  float left = 1.0 - progress;
  if (shape == 1) left = step(progress, uv.x);
  if (shape == 2) {
    float radius = length((uv - 0.5) * TARGET_SIZE) / length(0.5 * TARGET_SIZE);
    left = inward ? step(radius, 1.0 - progress) : step(progress, radius);
  }
  return pixel(uv) * vec4(1.0, 1.0, 1.0, left);
})";

// A shader need not declare it.
void offer(Shader& shader, std::string_view name, double value) {
  for (const Uniform& uniform : shader.uniforms()) {
    const bool fits = uniform.numbers() == 1 && (uniform.type == "float" || name != "progress");
    if (uniform.name == name && fits) shader.set(uniform, std::array{value}, {});
  }
}

}  // namespace

void TransitionDef::check() const { not_negative(duration, "duration"); }

void Transition::begin(const TransitionDef& def) {
  def.check();
  if (!def.style) return;
  if (def.duration == 0) return finish();
  take_picture();
  shader_ = def.style->shader;
  shape_ = def.style->shape;
  color_ = def.color;
  began_in_ = clock_.frame();
  elapsed_ = 0;
  duration_ = def.duration;
}

void Transition::take_picture() {
  if (!has_last_frame_ || picture_is_last_frame_) return;
  const TextureId picture = textures_.create(last_frame_.last_frame_size(), nullptr);
  last_frame_.redraw_last_frame(picture);
  finish();
  picture_ = picture;
  picture_is_last_frame_ = true;
}

void Transition::note_frame_ended() {
  has_last_frame_ = true;
  picture_is_last_frame_ = false;
}

void Transition::advance() {
  if (!under_way() || began_in_ == clock_.frame()) return;
  elapsed_ += clock_.unscaled_delta();
  // Twelve sixtieths add up to a little under a fifth.
  if (elapsed_ >= duration_ - 1e-9) finish();
}

void Transition::finish() {
  if (picture_ != TextureId::none) textures_.destroy(std::exchange(picture_, TextureId::none));
  picture_is_last_frame_ = false;
  shader_ = nullptr;
  duration_ = 0;
}

Shader& Transition::shader() {
  if (shader_ != nullptr) return *shader_;
  if (built_in_ == nullptr) {
    built_in_ = std::make_unique<Shader>(
        std::make_shared<ShaderProgram>(shaders_, ShaderSource("(transition)", built_in_source)));
  }
  return *built_in_;
}

void Transition::draw() {
  if (!under_way()) return;
  const double halves = 2 * elapsed_ / duration_;
  const bool leaves_color = color_ && halves >= 1;
  const double progress = !color_ ? halves / 2 : leaves_color ? halves - 1 : halves;

  Shader& effect = shader();
  offer(effect, "progress", progress);
  if (shader_ == nullptr) {
    offer(effect, "shape", static_cast<int>(shape_));
    offer(effect, "inward", color_ && !leaves_color ? 1 : 0);
  }
  const DrawState state = effect.state(Blend::normal, clock_.elapsed(), screen_.image_filter());

  graphics_.new_pass();
  if (leaves_color) return cover({}, *color_, state);
  if (color_) cover({}, *color_, {});
  cover({picture_, screen_.image_filter()}, picture_ == TextureId::none ? black : white, state);
}

void Transition::cover(Sampler image, Color tint, const DrawState& state) {
  const Vec2 size = screen_.target().vec();
  graphics_.list().set_state(state);
  graphics_.add_quad({}, image, {Vec2{}, Vec2{size.x, 0}, size, Vec2{0, size.y}}, {},
                     tint.premultiplied());
  graphics_.list().set_state({});
}

}  // namespace gmr
