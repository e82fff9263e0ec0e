#pragma once

#include "base/function_ref.hpp"
#include "lifetime/running_list.hpp"
#include "modules/ui/page.hpp"

namespace gmr::ui {

// What a game calls a widget by: its id, or its text.
struct WidgetName {
  std::uint64_t id_hash = 0;
  std::optional<std::string> text;
};

// All pages, and which widget has the focus. A node that it returns is good until a script runs.
class Pages {
 public:
  Pages(RunningThings& things, Log& log) : things_(things), log_(log), list_(things) {}

  std::int64_t frame() const { return frame_; }
  // The page of the scene whose code is running, if it has one yet.
  Page* entered();
  // Makes it that.
  void start(Page& page);
  void each(FunctionRef<void(Page&)> visit) { list_.each(visit); }

  // What the player saw and can use: the last frame's nodes, but for those of covered scenes.
  Node* usable(NodeKey key);
  // The topmost such node that passes the test.
  Node* topmost(FunctionRef<bool(const Node&)> test);
  // The same among those at a point.
  Node* usable_at(Vec2 point, bool (*test)(const Node&));
  // Prefers this frame to the last, a running scene to a covered one, and a widget to a label.
  Node* find(const WidgetName& name);

  Node* focused();
  void set_focus(Node& node);
  // For a widget that may not have been declared yet. It wins over this frame's `autofocus:`.
  void request_focus(WidgetName name, std::string description);
  bool has_focus_request() const { return request_.has_value(); }
  void clear_focus();
  // As after a click beside the UI. A menu that has an `autofocus:` keeps a focus, for the pad.
  void blur();
  // Once the scroll has been laid out again, the focus goes to what is nearest to the point.
  void refocus_within(const Node& scroll, Vec2 point) { refocus_ = {scroll.key, point}; }
  bool is_refocusing() const { return refocus_.has_value(); }
  // Call with the nodes of a root that has just been placed. Says whether that moved a scroll.
  bool settle_focus(std::span<Node* const> nodes);

  // Call when the game's drawing is complete, and then in every frame.
  void show_declared();
  void end_frame();

 private:
  struct Request {
    WidgetName name;
    std::string description;
    std::int64_t frame;
  };

  void keep_focus_on_screen(Page& page);

  RunningThings& things_;
  Log& log_;
  RunningList<Page> list_;
  std::int64_t frame_ = 0;
  std::uint64_t pages_made_ = 0;
  bool has_shown_ = false;
  std::int64_t focus_changes_ = 0;
  std::int64_t requested_in_ = -1;
  std::optional<Request> request_;
  std::optional<std::pair<NodeKey, Vec2>> refocus_;
};

}  // namespace gmr::ui
