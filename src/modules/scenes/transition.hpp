#pragma once

#include <memory>
#include <optional>

#include "base/clock.hpp"
#include "modules/graphics/effects/shader.hpp"
#include "modules/graphics/graphics.hpp"
#include "modules/graphics/last_frame.hpp"

namespace gmr {

struct TransitionStyle {
  // The numbers are those of the built-in shader.
  enum class Shape : std::uint8_t { fade = 0, wipe = 1, circle = 2 };
  Shape shape = Shape::fade;
  // A game's own, which takes the place of the shape.
  Shader* shader = nullptr;
};

struct TransitionDef {
  std::optional<TransitionStyle> style;
  double duration = 0.5;
  // With one, the old picture gives way to the colour, and that to the new scene.
  std::optional<Color> color;

  // Throws for a negative duration.
  void check() const;
};

// Draws the last frame from before a change of scene over the frames after it, less and less.
// That needs no drawing by the old scene, which may have unloaded.
class Transition : public Traceable {
 public:
  Transition(const Clock& clock, Graphics& graphics, const Screen& screen, LastFrame& last_frame,
             TextureStore& textures, ShaderStore& shaders)
      : clock_(clock),
        graphics_(graphics),
        screen_(screen),
        last_frame_(last_frame),
        textures_(textures),
        shaders_(shaders) {}
  ~Transition() override { finish(); }

  // One that is under way is part of the last frame, so the new one takes over with no jump.
  void begin(const TransitionDef& def);
  bool under_way() const { return duration_ > 0; }
  void advance();
  void draw();
  void note_frame_ended();

  void trace(Tracer& tracer) const override { tracer.mark(shader_); }

 private:
  void take_picture();
  void finish();
  Shader& shader();
  void cover(Sampler image, Color tint, const DrawState& state);

  const Clock& clock_;
  Graphics& graphics_;
  const Screen& screen_;
  LastFrame& last_frame_;
  TextureStore& textures_;
  ShaderStore& shaders_;

  // The renderer outlasts a restart, so its last frame may be another game's.
  bool has_last_frame_ = false;
  // There is none before the first frame, and then the transition starts from black.
  TextureId picture_ = TextureId::none;
  bool picture_is_last_frame_ = false;
  std::unique_ptr<Shader> built_in_;
  Ref<Shader> shader_;
  TransitionStyle::Shape shape_ = TransitionStyle::Shape::fade;
  std::optional<Color> color_;
  std::int64_t began_in_ = 0;  // the frame
  double elapsed_ = 0;
  double duration_ = 0;
};

}  // namespace gmr
