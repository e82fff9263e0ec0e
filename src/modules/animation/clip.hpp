#pragma once

#include <unordered_set>

#include "base/log.hpp"
#include "lifetime/running_list.hpp"
#include "modules/animation/clip_target.hpp"
#include "modules/animation/frame_sequence.hpp"
#include "modules/animation/timeline.hpp"

namespace gmr {

class Animator;
class Clip;

// What all the clips and animators of one game share, and their way to the script. It outlives
// them.
class ClipWorld : public Timeline::Stepper {
 public:
  ClipWorld(RunningThings& running_things, Timeline& game_timeline, Log& game_log)
      : things(running_things), timeline(game_timeline), log(game_log), playing(running_things) {}

  virtual Clip& make_clip(std::shared_ptr<ClipTarget> target, FrameSequence sequence) = 0;
  virtual void call(const Clip& clip, const ScriptValue& block, std::optional<int> frame) = 0;

  RunningThings& things;
  Timeline& timeline;
  Log& log;
  RunningList<Clip> playing;
  // Those that follow a sheet's file. They are not kept alive.
  std::unordered_set<Animator*> sheet_animators;

 protected:
  ~ClipWorld() = default;
};

// Shows a sequence of frames on a sprite. It is live while it plays, and held only while a callback
// may yet come of it: otherwise it is its sprite that keeps it.
class Clip final : public Timed {
 public:
  Clip(ClipWorld& world, std::shared_ptr<ClipTarget> target, FrameSequence sequence);

  // Starts from the first frame, or goes on after pause() or set_frame().
  void play();
  void pause();
  void stop();
  bool complete() const { return complete_; }
  // Hands it to the game, for later plays too.
  void persist_always();
  // Calls scripts, which may do anything to it. The caller has a Hold.
  void advance(double dt);

  Sprite& sprite() const { return target_->sprite(); }
  // By its number in the sheet.
  int frame() const { return sequence_.at(position_).frame; }
  // Throws for a frame that the sequence lacks.
  void set_frame(int frame);
  double fps() const { return fps_.value_or(sequence_.fps); }
  void set_fps(double fps);
  bool loops() const { return loops_.value_or(sequence_.loops); }
  void set_loops(bool loops);
  // Keeps its place if it can, and what set_fps() and set_loops() were given.
  void set_sequence(FrameSequence sequence);

  void set_on_complete(const ScriptValue& block);
  void set_on_frame_change(const ScriptValue& block);
  void trace(Tracer& tracer) const override;

 private:
  friend class Animator;

  void on_end() override;
  void take_step();
  void finish(bool completed);
  void move_to(std::int64_t position);
  void show();
  bool is_shown() const { return sprite().clip == this; }
  bool calls_back() const { return on_frame_change_ || (on_complete_ && !loops()); }
  // The clip that its animator plays when this one next comes to its end.
  Clip* successor() const;
  void update_hold();

  // What every frame reads comes first.
  double ticks_left_ = 0;
  std::optional<double> fps_;
  FrameSequence sequence_;

  std::int64_t position_ = 0;
  std::optional<bool> loops_;
  bool keeps_place_ = false;
  bool complete_ = false;
  ClipWorld& world_;
  std::shared_ptr<ClipTarget> target_;
  Ref<Animator> animator_;
  const Scope* started_in_ = nullptr;
  ScriptValue on_complete_;
  ScriptValue on_frame_change_;
};

}  // namespace gmr
