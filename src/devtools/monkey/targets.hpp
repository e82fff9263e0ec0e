#pragma once

#include "base/math/rect.hpp"
#include "devtools/monkey/play.hpp"
#include "modules/input/control.hpp"
#include "script/vm.hpp"

// The actions and widgets that a running game offers now. Looking runs no Ruby and changes nothing.

namespace gmr::monkey {

// The control that an event can carry: :shift, say, becomes the left one.
Control on_device(Control control);

struct ActionTarget {
  std::string name;
  std::vector<Control> controls;
  int pad = 0;
};
std::vector<ActionTarget> actions_that_answer(ruby::Vm& vm);

// Places are in the units of input events.
struct WidgetTarget {
  std::uint64_t key = 0;
  Rect rect;
  Vec2 click_point;
  bool can_drag = false;
  // Whether it matters where it is clicked.
  bool has_parts = false;
};
std::vector<WidgetTarget> usable_widgets(ruby::Vm& vm);

// Fills in the move's `actions`, `widget` and `plainer_click`. Call it just before the move's
// frame.
void describe(ruby::Vm& vm, Move& move);

}  // namespace gmr::monkey
