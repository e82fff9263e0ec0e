#pragma once

#include <variant>

#include "modules/ui/pages.hpp"

namespace gmr::ui {

// One of the values that a select was given.
struct Choice {
  ScriptValue among;
  std::int64_t index;
};

// A block of the game's that is due to run.
struct Call {
  Ref<Page> page;
  ScriptValue block;
  std::variant<std::monostate, bool, std::int64_t, double, std::string, ScriptValue, Choice>
      argument;
};

// What the player is doing, for the painter to show. A key of 0 is no node.
struct Feedback {
  NodeKey hovered = 0;
  std::vector<NodeKey> held_by_pointers;
  NodeKey held_by_key = 0;
  NodeKey tooltip = 0;
  // The node that is being dragged, and the one that it would be dropped on.
  NodeKey carried = 0;
  NodeKey drop_target = 0;
  // How far a pointer has dragged it. With none, it goes with the focus.
  std::optional<Vec2> carried_by;
  // The field that a pad is spelling in.
  NodeKey spelling = 0;
  double seconds_since_edit = 0;
};

// What widgets do when they are worked, whatever the device. A widget keeps its new value until the
// game next declares it, so that two steps within one frame add up.
class Interaction : public Traceable {
 public:
  explicit Interaction(Pages& pages) : pages_(pages) {}

  void focus(Node& node);
  // A click, Enter or the pad's A. Says whether that does anything to such a widget.
  bool press(Node& node);
  // Calls the nearest `on_cancel:` around the focus, or else the topmost. Says whether there is
  // one.
  bool cancel();
  // Moves a slider or a select by one step, up or down.
  void step(Node& node, bool upwards);
  void slide(Node& slider, double value);
  void edited(Node& field);
  void submit(Node& field);

  void pick_up(Node& node);
  // The node that would take a drop on `node`, if any.
  Node* drop_target_at(Node* node) const;
  // With no target, the drag is given up.
  void drop(Node* target);

  void trace(Tracer& tracer) const override;

  Feedback feedback;
  // These wait for the frame's input phase.
  std::vector<Call> calls;
  std::vector<Ref<Managed>> sounds;

 private:
  void call(Node& node, const ScriptValue& block, decltype(Call::argument) argument = {});
  void play(Managed* sound);

  Pages& pages_;
};

}  // namespace gmr::ui
