#pragma once

#include <optional>
#include <span>
#include <vector>

#include "modules/graphics/draw_states.hpp"
#include "modules/graphics/quad.hpp"

namespace gmr {

inline constexpr int default_layer = 100;

// A draw's place within its pass. Lower is drawn first, and equals keep their call order.
struct Order {
  int layer = default_layer;
  double z = 0;

  friend constexpr bool operator==(const Order&, const Order&) = default;
  friend constexpr bool operator<(const Order& a, const Order& b) {
    return a.layer != b.layer ? a.layer < b.layer : a.z < b.z;
  }
};

struct CanvasPass;

// The drawing of a frame or of a canvas, as quads that are ready for the GPU. It points to nothing
// outside itself, and keeps its memory between frames.
class DrawList {
 public:
  static constexpr std::size_t max_quads = 4'000'000;

  // Neighbouring quads that differ in nothing but their vertices.
  struct Run {
    double z = 0;
    int layer = default_layer;
    DrawStates::Index state = 0;
    Sampler sampler;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    Order order() const { return {layer, z}; }
  };

  struct Pass {
    std::uint32_t first_run = 0;
    std::optional<Color> clear;
    bool in_order = true;
  };

  // A run that is one sprite with a normal map. The index holds until `sort`.
  struct NormalMapped {
    std::size_t run = 0;
    Sampler normals;
  };

  DrawList();
  DrawList(DrawList&& other) noexcept;
  DrawList& operator=(DrawList&& other) noexcept;
  ~DrawList();

  void add(const Order& order, Sampler sampler, const Quad& quad) {
    if (open_run_ == nullptr || open_run_->sampler != sampler || open_run_->order() != order ||
        quads_.size() >= max_quads) [[unlikely]] {
      begin_run(order, sampler);
    }
    ++open_run_->count;
    quads_.push_back(quad);
  }
  // What is added from now on is above all that was added before.
  void begin_pass();
  // Covers all that was added before.
  void clear(Color color);
  // For what is added from now on.
  void set_state(const DrawState& state);
  // The finished frame goes to the window through this state's shader.
  void set_screen_state(const DrawState& state) { screen_state_ = states_.add(state); }

  // Adds a quad with a blend of its own and no shader, under the present mask.
  void add_blended(Blend blend, Sampler sampler, const Quad& quad);
  // Gives a normal map to the run that was added since `mark`, if there is one.
  void set_normal_map(std::size_t mark, Sampler normals);
  std::span<const NormalMapped> normal_mapped() const { return normal_mapped_; }

  // Names the present moment, for `cut_since`.
  std::size_t mark();
  void cut_since(std::size_t mark, const QuadCutter& cutter);

  // Finds the whole pixels of `target` that the quads touch, and moves the quads so that this box
  // starts at 0, 0. The list then starts by clearing to transparent, and never clears again.
  Rect crop(Vec2 target);

  // Whether anything added so far reads the texture.
  bool samples(TextureId texture);
  // Queues `list` to be drawn on a texture, before this list and after earlier canvas_passes. It
  // takes what `list` holds, and leaves it fit only for `reset`.
  void add_canvas_pass(TextureId target, Size size, TextureId start_from, DrawList& list);
  std::span<CanvasPass> canvas_passes();
  // Call once they are drawn. They outlast `reset`, so that a frame that fails loses none.
  void drop_canvas_passes();

  // Puts the runs, and their quads with them, in the order in which to draw them.
  void sort();
  // With no `background`, drawing goes over what the target holds.
  void reset(std::optional<Color> background = black);

  std::span<const Pass> passes() const { return passes_; }
  std::span<const Run> runs_of(const Pass& pass) const;
  std::span<const Quad> quads() const { return quads_; }
  const DrawStates& states() const { return states_; }
  DrawState screen_state() const { return states_[screen_state_]; }

 private:
  // The textures that `samples` has met, in order, and how far it has looked.
  struct Sampled {
    std::vector<TextureId> textures;
    std::size_t runs = 0;
    std::size_t uniforms = 0;
  };

  void begin_run(const Order& order, Sampler sampler);
  bool pass_is_empty() const { return passes_.back().first_run == runs_.size(); }

  std::vector<Quad> quads_;
  std::vector<Run> runs_;
  std::vector<Pass> passes_;
  Run* open_run_ = nullptr;
  std::vector<Quad> scratch_;
  DrawStates states_;
  DrawStates::Index state_ = 0;
  DrawStates::Index screen_state_ = 0;
  Sampled sampled_;
  std::vector<NormalMapped> normal_mapped_;
  std::vector<CanvasPass> canvas_passes_;  // those past the count are kept for their memory
  std::size_t painting_count_ = 0;
  std::size_t painted_quads_ = 0;
};

// Drawing whose target is a texture.
struct CanvasPass {
  TextureId target = TextureId::none;
  Size size;
  // If it is not the target itself, its pixels are copied to the target first. With none, the pass
  // serves only this frame's picture, and is drawn only if that picture is.
  TextureId start_from = TextureId::none;
  DrawList list;
};

}  // namespace gmr
