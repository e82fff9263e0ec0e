#pragma once

#include <unordered_map>

#include "modules/graphics/draw_watcher.hpp"
#include "modules/graphics/graphics.hpp"
#include "modules/transform/transform.hpp"
#include "script/reflection.hpp"

namespace gmr {

// Where each quad of the last frame came from. While it is off, drawing does no more than test for
// it.
class DrawLog final : public DrawWatcher, public Traceable {
 public:
  // A copy, since a game may move one transform between draws. `local.parent` is not kept alive.
  struct Pose {
    TransformDef local;
    Vec2 world_position;
    double world_rotation = 0;
  };
  struct Draw {
    ruby::SourceLine line;
    ScriptValue owner;
    std::optional<Pose> pose;
  };
  struct Hit {
    std::size_t draw = 0;
    Quad quad{};
    bool is_image = false;
  };

  explicit DrawLog(ruby::Vm& vm);
  DrawLog(const DrawLog&) = delete;
  DrawLog& operator=(const DrawLog&) = delete;
  ~DrawLog() override;

  bool is_on() const { return graphics_.watcher == this; }
  void turn(bool on);
  // Call as a frame begins, and before a reload: the owners must not count as still in use.
  void forget();
  // Call when the game and its scenes have drawn. What the engine adds after that is left out.
  void close();

  // The draws that are within `reach` of a point, from the top down. Both are in the target's
  // pixels.
  std::vector<Hit> hits(Vec2 point, double reach) const;
  const Draw& draw(std::size_t index) const { return draws_[index]; }
  // The convex hull of all that a draw shows.
  std::vector<Vec2> outline(std::size_t draw) const;

  void draw_began(const Transform* transform) override;
  void declared(std::uint64_t key) override;
  void painting(std::uint64_t key) override;
  void trace(Tracer& tracer) const override;

 private:
  // The list's runs belong to this draw, up to the next start.
  struct Start {
    std::size_t run = 0;
    std::size_t draw = 0;
  };
  struct Piece {
    DrawList::Run run;
    std::size_t draw = 0;
  };

  bool is_listening() const { return !is_closed_ && !graphics_.is_diverted(); }
  void start(std::size_t draw);
  std::span<const Quad> quads_of(const Piece& piece) const {
    return std::span(quads_).subspan(piece.run.first, piece.run.count);
  }

  ruby::Vm& vm_;
  Graphics& graphics_;
  mrb_func_t draw_sprite_;
  ruby::DirectCall direct_draw_sprite_;

  std::vector<Draw> draws_;
  std::vector<Start> starts_;
  std::unordered_map<std::uint64_t, std::size_t> widgets_;
  bool is_in_widget_ = false;
  // Whether the last draw can give up its place if it turns out to have added nothing.
  bool last_is_spare_ = false;

  bool is_closed_ = false;
  std::vector<Piece> pieces_;  // in the order that they are seen
  std::vector<Quad> quads_;
};

}  // namespace gmr
