#pragma once

#include "devtools/inspector.hpp"
#include "devtools/timeline/held_input.hpp"
#include "devtools/timeline/save_journal.hpp"
#include "devtools/timeline/spare_time.hpp"
#include "devtools/timeline/timeline_view.hpp"
#include "devtools/timeline/trailers.hpp"
#include "engine/session.hpp"

namespace gmr {

// Gives a session a timeline if it has a window, or an input script that opens the console.
void add_timeline(SessionDef& def);

// Keeps a session's history, and on F6 pauses the game to look through it. The cursor is the frame
// that is wanted, and moves at once. The picture follows as soon as an engine has got there.
// docs/timeline-design.md has the reasons.
class TimeTravel final : public SessionTools {
 public:
  explicit TimeTravel(Session& session);

  void game_will_start() override;
  bool keep(Reading& reading) override { return history_.keep(reading); }
  bool hold(std::vector<InputEvent>& events, double seconds) override;
  void frame_will_run(FrameRecord& record) override;
  bool frame_ran(FrameRecord record) override;
  void use_spare_time(double period) override;

  // Goes back, and plays on from there. It returns once it has.
  void rewind_now(std::int64_t frames);

 private:
  enum class Wish : std::uint8_t { stay, play_on, one_more_frame };

  // time_travel.cpp
  void connect(Surroundings& surroundings);
  void pause();
  void play_on();
  void take_edits();
  void report_flaw();
  std::vector<InputEvent> events_to_catch_up() const;

  // seeking.cpp
  Playhead* playhead_at(std::int64_t frame);
  bool must_replay_to_pick(Playhead& playhead) const;
  Playhead* seek(double deadline);
  bool wants_engine();
  void redraw(Engine& engine) const;
  void keep_still(Playhead& playhead);
  void watch(double seconds);
  void show();

  // controls.cpp
  void take(const InputEvent& event);
  void take_key(const InputEvent& event);
  void take_mouse_move(const InputEvent& event);
  void take_mouse(const InputEvent& event);
  void move_to(std::int64_t frame);
  void step(std::int64_t frames);
  void mark(std::int64_t one_end, std::int64_t other_end);
  void give_events_to(Engine& engine);

  Session& session_;
  Host& host_;
  const bool keeps_saves_in_sandbox_;
  History history_;
  std::optional<SaveJournal> journal_;
  std::optional<Trailers> trailers_;
  SpareTime spare_time_;
  // By the player, and as far as the game knows.
  HeldInput held_;
  HeldInput held_in_game_;
  double started_at_ = 0;
  std::string reported_flaw_;
  bool takes_thumbnails_ = false;
  bool is_focused_ = true;
  // Edits that the game has yet to be given.
  FrameRecord edits_;
  std::optional<std::int64_t> rewind_by_;

  // Small ones from all of history, and exact ones from around the cursor.
  Pictures thumbnails_;
  Pictures stills_;
  // Of the engine at the cursor, and of which frame.
  Picture current_;
  std::int64_t current_frame_ = 0;
  TransformPath path_;
  TimelineView view_;

  bool is_paused_ = false;
  bool is_inspecting_ = false;
  // An edit has changed the past of the session's own engine.
  bool is_present_outdated_ = false;
  Wish wish_ = Wish::stay;
  std::int64_t cursor_ = 1;
  std::int64_t last_ = 1;
  double moved_at_ = 0;
  bool has_stepped_back_ = false;
  bool is_playing_ = false;
  double unplayed_seconds_ = 0;
  std::optional<Stretch> stretch_;
  std::optional<std::int64_t> first_mark_;

  Vec2 mouse_;
  std::optional<TimelineView::Part> dragged_;
  bool is_marking_ = false;
  // They wait for an engine to reach the cursor. Places are in the picture's window.
  std::vector<InputEvent> for_engine_;
};

}  // namespace gmr
