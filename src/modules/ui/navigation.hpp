#pragma once

#include "modules/ui/page.hpp"

// Which widget the focus moves to, by the layout that a page last showed.

namespace gmr::ui {

struct Direction {
  Axis axis = Axis::y;
  double sign = 1;  // positive for right and down
};

// The nearest widget that way, among those inside `scope`, or in the page if that is null.
Node* neighbor(const Node& from, Direction direction, const Node* scope);
// The furthest widget the other way that is in line with it.
Node* wrapped_neighbor(const Node& from, Direction direction);
// The next or the previous in the order of declaration, round the ends.
Node* next_in_order(const Node& from, bool backwards);
// The widget in view inside `scope` that is nearest to a point.
Node* nearest_within(const Node& scope, std::span<Node* const> nodes, Vec2 point);

// Says whether the offset changed.
bool scroll_by(Node& scroll, double distance);
// Moves the scrolls around a node so that it is in view. Says whether any moved.
bool reveal(const Node& node);

}  // namespace gmr::ui
