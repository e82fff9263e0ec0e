#include "modules/ui/layout.hpp"

#include <yoga/Yoga.h>

#include <algorithm>
#include <utility>

#include "modules/ui/widget_parts.hpp"

namespace gmr::ui {

void LayoutState::Free::operator()(YGNode* node) const { YGNodeFree(node); }

namespace layout {
namespace {

constexpr double unbounded = HUGE_VAL;

YGNodeRef new_yoga_node() {
  // Yoga is to round nothing, so that a layout is the same on every display.
  static const auto config = [] {
    std::unique_ptr<YGConfig, void (*)(YGConfigRef)> made(YGConfigNew(), &YGConfigFree);
    YGConfigSetPointScaleFactor(made.get(), 0);
    return made;
  }();
  return YGNodeNewWithConfig(config.get());
}

YGNodeRef yoga_of(const Node& node) { return node.layout.yoga.get(); }
bool is_flexbox(const Node& node) { return node.kind <= Kind::scroll; }
bool floats(const Node& node) { return !is_flexbox(*node.parent) || node.box.anchor; }
float narrow(double value) { return value == unbounded ? YGUndefined : static_cast<float>(value); }
std::size_t slot(Axis axis) { return static_cast<std::size_t>(axis); }

// Whether a floating node takes all of its rect.
bool fills(const Node& node) {
  const Kind parent = node.parent->kind;
  return node.box.grow > 0 || parent == Kind::list || (parent == Kind::grid && !node.box.anchor);
}

Rect yoga_rect(const Node& node) {
  const YGNodeRef yoga = yoga_of(node);
  return {YGNodeLayoutGetLeft(yoga), YGNodeLayoutGetTop(yoga), YGNodeLayoutGetWidth(yoga),
          YGNodeLayoutGetHeight(yoga)};
}

// Lays a floating node out in a room, either side of which may be unbounded.
Rect fit(Node& node, Vec2 room) {
  YGNodeCalculateLayout(node.layout.frame.get(), narrow(room.x), narrow(room.y), YGDirectionLTR);
  return yoga_rect(node);
}

// The size, with its margins, that a floating node wants when it may be `width` wide.
Vec2 size_alone(Node& node, double width = unbounded) {
  LayoutState& state = node.layout;
  const auto measure = [&](double room) {
    return fit(node, {room, unbounded}).size() + node.box.margin.total();
  };
  if (!state.free_size) state.free_size = measure(unbounded);
  if (state.free_size->x <= width) return *state.free_size;
  if (!state.size_in_width || state.size_in_width->first != width) {
    state.size_in_width = {width, measure(width)};
  }
  return state.size_in_width->second;
}

double cell_width(const Box& grid, double width) {
  const auto columns = static_cast<double>(grid.count);
  return std::max(0.0, (width - grid.gap * (columns - 1)) / columns);
}

// Calls `visit(cells, top, height)` for each row of a grid, and returns the height of them all.
template <class Visit>
double each_grid_row(const Node& grid, double cell, Visit visit) {
  double top = 0;
  for (std::span<Node* const> rest = grid.children; !rest.empty();) {
    const auto cells = rest.first(std::min(rest.size(), static_cast<std::size_t>(grid.box.count)));
    rest = rest.subspan(cells.size());
    double height = 0;
    for (Node* child : cells) height = std::max(height, size_alone(*child, cell).y);
    visit(cells, top, height);
    top += height + (rest.empty() ? 0 : grid.box.gap);
  }
  return top;
}

Vec2 largest_child(const Node& node, double width) {
  Vec2 most;
  for (Node* child : node.children) {
    const Vec2 size = size_alone(*child, width);
    most = {std::max(most.x, size.x), std::max(most.y, size.y)};
  }
  return most;
}

double list_height(const Box& list) {
  return std::max(0.0, static_cast<double>(list.count) * row_pitch(list) - list.gap);
}

Vec2 content_size(Node& node, double width, bool width_is_exact) {
  const Box& box = node.box;
  switch (node.kind) {
    case Kind::stack: return largest_child(node, width);
    case Kind::list: return {largest_child(node, unbounded).x, list_height(box)};
    case Kind::grid: {
      const auto columns = static_cast<double>(box.count);
      const double wanted = (largest_child(node, unbounded).x + box.gap) * columns - box.gap;
      if (!width_is_exact) width = std::min(width, wanted);
      return {width, each_grid_row(node, cell_width(box, width), [](auto&&...) {})};
    }
    default: return natural_size(node, width);
  }
}

YGSize measure(YGNodeConstRef yoga, float width, YGMeasureMode width_mode, float height,
               YGMeasureMode height_mode) {
  Node& node = *static_cast<Node*>(YGNodeGetContext(yoga));
  const double room = width_mode == YGMeasureModeUndefined ? unbounded : width;
  Vec2 size = content_size(node, room, width_mode == YGMeasureModeExactly);
  if (node.kind == Kind::list && height_mode != YGMeasureModeUndefined) {
    size.y = std::min<double>(size.y, height);
  }
  return {narrow(std::min(size.x, room)), narrow(size.y)};
}

YGAlign yoga_align(Alignment align) {
  constexpr std::array all{YGAlignFlexStart, YGAlignCenter, YGAlignFlexEnd, YGAlignStretch};
  return all[static_cast<std::size_t>(align)];
}

YGJustify yoga_justify(Justify justify) {
  constexpr std::array all{YGJustifyFlexStart, YGJustifyCenter, YGJustifyFlexEnd,
                           YGJustifySpaceBetween, YGJustifySpaceAround};
  return all[static_cast<std::size_t>(justify)];
}

using SetLength = void (*)(YGNodeRef, float);
void set_length(YGNodeRef yoga, const std::optional<Length>& length, SetLength units,
                SetLength percent) {
  (length && length->is_percent ? percent : units)(yoga,
                                                   narrow(length ? length->value : unbounded));
}

void set_edges(YGNodeRef yoga, const Insets& insets, void (*set)(YGNodeRef, YGEdge, float)) {
  set(yoga, YGEdgeLeft, narrow(insets.left));
  set(yoga, YGEdgeTop, narrow(insets.top));
  set(yoga, YGEdgeRight, narrow(insets.right));
  set(yoga, YGEdgeBottom, narrow(insets.bottom));
}

void adopt(YGNodeRef parent, YGNodeRef child) {
  if (const YGNodeRef owner = YGNodeGetOwner(child)) YGNodeRemoveChild(owner, child);
  YGNodeInsertChild(parent, child, YGNodeGetChildCount(parent));
}

void apply_frame(Node& node, bool is_filled) {
  if (node.layout.frame == nullptr) node.layout.frame.reset(new_yoga_node());
  const YGNodeRef frame = node.layout.frame.get();
  if (YGNodeGetOwner(yoga_of(node)) != frame) adopt(frame, yoga_of(node));
  const auto anchor = static_cast<int>(node.box.anchor.value_or(Anchor::top_left));
  const bool stretches = is_filled && !node.box.width;
  YGNodeStyleSetAlignItems(
      frame, yoga_align(stretches ? Alignment::stretch : static_cast<Alignment>(anchor % 3)));
  YGNodeStyleSetJustifyContent(frame, yoga_justify(static_cast<Justify>(anchor / 3)));
}

void apply(Node& node, const LayoutState::Flex& flex) {
  const YGNodeRef yoga = yoga_of(node);
  const Box& box = flex.box;
  set_length(yoga, box.width, &YGNodeStyleSetWidth, &YGNodeStyleSetWidthPercent);
  set_length(yoga, box.height, &YGNodeStyleSetHeight, &YGNodeStyleSetHeightPercent);
  set_edges(yoga, box.margin, &YGNodeStyleSetMargin);
  set_edges(yoga, box.padding, &YGNodeStyleSetPadding);
  YGNodeStyleSetFlexGrow(yoga, narrow(flex.floats ? flex.fills && !box.height : box.grow));
  YGNodeStyleSetFlexShrink(yoga, flex.shrink);
  YGNodeStyleSetFlexBasis(yoga, flex.shares_evenly ? 0 : YGUndefined);
  const bool aligns_itself = box.align && !node.is_container() && !box.anchor;
  YGNodeStyleSetAlignSelf(yoga, aligns_itself ? yoga_align(*box.align) : YGAlignAuto);
  if (flex.floats) apply_frame(node, flex.fills);
  if (!is_flexbox(node)) return content_changed(node);
  YGNodeStyleSetFlexDirection(yoga,
                              box.axis == Axis::x ? YGFlexDirectionRow : YGFlexDirectionColumn);
  YGNodeStyleSetGap(yoga, YGGutterAll, narrow(box.gap));
  YGNodeStyleSetAlignItems(yoga, yoga_align(box.align.value_or(Alignment::stretch)));
  YGNodeStyleSetJustifyContent(yoga, yoga_justify(box.justify));
}

// A scroll gives way in a column that is too short. In a row that is too narrow, long labels do
// long before anything else.
float shrink_of(const Node& node) {
  // Each level of rows that shrink multiplies the widths that Yoga has to try.
  constexpr int deepest_row = 5;
  const Node& parent = *node.parent;
  const LayoutState& state = node.layout;
  if (floats(node)) return state.holds_scroll && !node.box.height ? 1 : 0;
  if (parent.kind == Kind::scroll || node.box.length(parent.box.axis)) return 0;
  if (parent.box.axis == Axis::y) return state.holds_scroll ? 1 : 0;
  if (node.kind == Kind::image || (node.is_container() && state.row_depth > deepest_row)) return 0;
  return state.holds_prose || state.holds_scroll ? 1e6F : 1;
}

bool is_definite(const Node& node, Axis axis) {
  const Node& parent = *node.parent;
  if (node.box.length(axis)) return true;
  if (!parent.layout.definite[slot(axis)]) return false;
  if (floats(node)) return fills(node);
  if (parent.box.axis == axis) return node.box.grow > 0 && parent.kind != Kind::scroll;
  return parent.box.align.value_or(Alignment::stretch) == Alignment::stretch;
}

void sync_flex_children(const Node& node) {
  const YGNodeRef yoga = yoga_of(node);
  std::size_t count = 0;
  bool is_same = true;
  for (const Node* child : node.children) {
    if (!floats(*child)) is_same &= YGNodeGetChild(yoga, count++) == yoga_of(*child);
  }
  if (is_same && count == YGNodeGetChildCount(yoga)) return;
  YGNodeRemoveAllChildren(yoga);
  for (const Node* child : node.children) {
    if (!floats(*child)) adopt(yoga, yoga_of(*child));
  }
}

void sync_floating_children(Node& node) {
  NodeKey hash = 0;
  bool changed = false;
  for (Node* child : node.children) {
    hash = mix(hash, child->key);
    if (!YGNodeIsDirty(child->layout.frame.get())) continue;
    child->layout.free_size.reset();
    child->layout.size_in_width.reset();
    changed = true;
  }
  if (std::exchange(node.layout.children_hash, hash) != hash || changed) content_changed(node);
}

void place_node(Node& node, const Rect& rect, bool mirrored);

// `local` is measured from the corner of `area` at which a line of text starts.
void place_within(Node& node, const Rect& area, const Rect& local, bool mirrored) {
  const double x = mirrored ? area.right() - local.right() : area.x + local.x;
  place_node(node, {x, area.y + local.y, local.w, local.h}, mirrored);
}

void place_floating(Node& node, const Rect& area, bool mirrored) {
  place_within(node, area, fit(node, area.size()), mirrored);
}

double scrolled_length(const Node& node) {
  const Box& box = node.box;
  if (node.kind == Kind::list) return list_height(box) + box.padding.total().y;
  const auto last = std::find_if(node.children.rbegin(), node.children.rend(),
                                 [](const Node* child) { return !floats(*child); });
  if (last == node.children.rend()) return 0;
  const Rect end = yoga_rect(**last);
  const Insets& margin = (*last)->box.margin;
  return box.axis == Axis::x ? end.right() + margin.right + box.padding.right
                             : end.bottom() + margin.bottom + box.padding.bottom;
}

// Clamps a scroll's offset, and returns how far that moves its content.
Vec2 settle_scroll(Node& node) {
  constexpr double rounding = 0.01;
  Scrolling& scrolling = node.scrolling;
  const double excess = scrolled_length(node) - along(node.rect.size(), node.box.axis);
  scrolling.limit = excess > rounding ? excess : 0;
  scrolling.shown_offset = scrolling.offset = std::clamp(scrolling.offset, 0.0, scrolling.limit);
  return node.box.axis == Axis::x ? Vec2{-scrolling.offset, 0} : Vec2{0, -scrolling.offset};
}

void place_grid(const Node& grid, const Rect& inner, bool mirrored) {
  const double cell = cell_width(grid.box, inner.w);
  each_grid_row(grid, cell, [&](std::span<Node* const> cells, double top, double height) {
    double start = 0;
    for (Node* child : cells) {
      const double x = mirrored ? inner.right() - start - cell : inner.x + start;
      place_floating(*child, {x, inner.y + top, cell, height}, mirrored);
      start += cell + grid.box.gap;
    }
  });
}

void place_node(Node& node, const Rect& rect, bool mirrored) {
  node.rect = rect;
  node.mirrored = mirrored;
  if (!node.is_container()) return;
  const Rect inner = inset(rect, node.box.padding, mirrored);
  if (node.kind == Kind::grid) return place_grid(node, inner, mirrored);
  const Vec2 shift = node.scrolls() ? settle_scroll(node) : Vec2{};
  for (Node* child : node.children) {
    if (node.kind == Kind::list) {
      const double top = static_cast<double>(child->index) * row_pitch(node.box) + shift.y;
      place_floating(*child, {inner.x, inner.y + top, inner.w, node.box.row_height}, mirrored);
    } else if (floats(*child)) {
      place_floating(*child, inner, mirrored);
    } else {
      const Rect local = yoga_rect(*child);
      place_within(*child, rect, {local.x + shift.x, local.y + shift.y, local.w, local.h},
                   mirrored);
    }
  }
}

}  // namespace

void create(Node& node) {
  node.layout.yoga.reset(new_yoga_node());
  YGNodeSetContext(yoga_of(node), &node);
  if (!is_flexbox(node)) YGNodeSetMeasureFunc(yoga_of(node), &measure);
  if (node.kind == Kind::scroll) YGNodeStyleSetOverflow(yoga_of(node), YGOverflowScroll);
}

void detach_children(Node& node) { YGNodeRemoveAllChildren(yoga_of(node)); }

void open(Node& node) {
  node.layout.holds_scroll = node.scrolls();
  node.layout.holds_prose = false;
  if (const Node* parent = node.parent) {
    node.layout.row_depth = parent->layout.row_depth + (parent->kind == Kind::row ? 1 : 0);
  }
  for (const Axis axis : {Axis::x, Axis::y}) {
    node.layout.definite[slot(axis)] = node.parent == nullptr || is_definite(node, axis);
  }
}

void close(Node& node) {
  if (node.parent == nullptr) return;
  Node& parent = *node.parent;
  node.layout.holds_prose |= node.kind == Kind::label && node.text.size().x > node.style->lines(6);
  parent.layout.holds_scroll |= node.layout.holds_scroll;
  parent.layout.holds_prose |= node.layout.holds_prose;
  const bool is_floating = floats(node);
  // Where the content decides the parent's length, a basis of 0 would leave the node no room.
  const bool shares_evenly = !is_floating && node.box.grow > 0 && parent.kind != Kind::scroll &&
                             parent.layout.definite[slot(parent.box.axis)] &&
                             !node.box.length(parent.box.axis);
  const LayoutState::Flex flex{node.box, is_floating, is_floating && fills(node), shrink_of(node),
                               shares_evenly};
  if (node.layout.applied != flex) {
    apply(node, flex);
    node.layout.applied = flex;
  }
  if (is_flexbox(node)) {
    sync_flex_children(node);
  } else if (node.is_container()) {
    sync_floating_children(node);
  }
}

void content_changed(Node& node) {
  if (!is_flexbox(node)) YGNodeMarkDirty(yoga_of(node));
}

void place(Node& root, const Rect& area, bool mirrored) { place_node(root, area, mirrored); }

}  // namespace layout
}  // namespace gmr::ui
