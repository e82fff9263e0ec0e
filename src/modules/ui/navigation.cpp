#include "modules/ui/navigation.hpp"

#include <algorithm>
#include <utility>

namespace gmr::ui {
namespace {

// A rect's extent on one axis.
struct Span {
  double low;
  double high;

  double middle() const { return (low + high) / 2; }
  // Negative where they overlap.
  double gap_to(Span other) const { return std::max(other.low - high, low - other.high); }
};

Span span_of(const Rect& rect, Axis axis, double sign = 1) {
  const double low = along(rect.position(), axis);
  const double high = low + along(rect.size(), axis);
  return sign > 0 ? Span{low, high} : Span{-high, -low};
}

// The widget with the lowest cost, and the first of equals. An infinite cost rules one out.
template <class Cost>
Node* cheapest(std::span<Node* const> nodes, const Node* scope, const Node* clip_limit, Cost cost) {
  Node* best = nullptr;
  double lowest = HUGE_VAL;
  for (Node* node : nodes) {
    if (!node->takes_focus() || (scope != nullptr && !node->is_within(*scope))) continue;
    const Rect seen = node->visible_rect(clip_limit);
    if (seen.w <= 0 || seen.h <= 0) continue;
    if (const double price = cost(*node, seen); price < lowest) {
      lowest = price;
      best = node;
    }
  }
  return best;
}

}  // namespace

Node* neighbor(const Node& from, Direction direction, const Node* scope) {
  const Rect seen = from.visible_rect(scope);
  const Rect start = seen.w > 0 ? seen : from.rect;
  const Span ahead = span_of(start, direction.axis, direction.sign);
  const Span aside = span_of(start, across(direction.axis));
  const double slack = (ahead.high - ahead.low) / 4;
  return cheapest(from.page.shown, scope, scope, [&](const Node& node, const Rect& rect) {
    const Span its_ahead = span_of(rect, direction.axis, direction.sign);
    const Span its_aside = span_of(rect, across(direction.axis));
    const double distance = its_ahead.low - ahead.high;
    if (&node == &from || distance < -slack || its_ahead.high <= ahead.high) return HUGE_VAL;
    // What is in line beats what is a little nearer but off to the side.
    const double gap = aside.gap_to(its_aside);
    const double detour = gap < 0 ? 0 : 2 * gap + slack;
    return distance + detour + std::abs(its_aside.middle() - aside.middle()) / 1000;
  });
}

Node* wrapped_neighbor(const Node& from, Direction direction) {
  const Node* scroll = from.enclosing_scroll();
  // A list has not declared its far end.
  if (scroll != nullptr && scroll->kind == Kind::list) return nullptr;
  const Span ahead = span_of(from.rect, direction.axis, direction.sign);
  const Span aside = span_of(from.rect, across(direction.axis));
  return cheapest(from.page.shown, nullptr, scroll, [&](const Node& /*node*/, const Rect& rect) {
    const Span its_ahead = span_of(rect, direction.axis, direction.sign);
    const Span its_aside = span_of(rect, across(direction.axis));
    if (its_ahead.middle() >= ahead.low || aside.gap_to(its_aside) >= 0) return HUGE_VAL;
    return its_ahead.low + std::abs(its_aside.middle() - aside.middle()) / 1000;
  });
}

Node* next_in_order(const Node& from, bool backwards) {
  const std::vector<Node*>& nodes = from.page.shown;
  const std::size_t count = nodes.size();
  const auto start =
      static_cast<std::size_t>(std::find(nodes.begin(), nodes.end(), &from) - nodes.begin());
  for (std::size_t step = 1; step < count; ++step) {
    Node* node = nodes[(start + (backwards ? count - step : step)) % count];
    if (node->takes_focus()) return node;
  }
  return nullptr;
}

Node* nearest_within(const Node& scope, std::span<Node* const> nodes, Vec2 point) {
  return cheapest(nodes, &scope, nullptr, [&](const Node& node, const Rect& /*seen*/) {
    return node.rect.center().distance_to(point);
  });
}

bool scroll_by(Node& scroll, double distance) {
  Scrolling& scrolling = scroll.scrolling;
  const double offset = std::clamp(scrolling.offset + distance, 0.0, scrolling.limit);
  return std::exchange(scrolling.offset, offset) != offset;
}

bool reveal(const Node& node) {
  bool moved = false;
  Rect target = node.rect;
  for (Node* scroll = node.enclosing_scroll(); scroll != nullptr;
       scroll = scroll->enclosing_scroll()) {
    Scrolling& scrolling = scroll->scrolling;
    const Axis axis = scroll->box.axis;
    const double sign = axis == Axis::x && scroll->mirrored ? -1 : 1;
    const Span view = span_of(inset(scroll->rect, scroll->box.padding, node.mirrored), axis, sign);
    const Span wanted = span_of(target, axis, sign);
    // The offsets that put the target against the view's far edge and its near one.
    const double least = scrolling.shown_offset + wanted.high - view.high;
    const double most = scrolling.shown_offset + wanted.low - view.low;
    scrolling.velocity = 0;
    moved |=
        scroll_by(*scroll, std::min(std::max(scrolling.offset, least), most) - scrolling.offset);
    (axis == Axis::x ? target.x : target.y) -= sign * (scrolling.offset - scrolling.shown_offset);
  }
  return moved;
}

}  // namespace gmr::ui
