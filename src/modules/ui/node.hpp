#pragma once

#include <memory>
#include <vector>

#include "modules/ui/caption.hpp"
#include "modules/ui/line_editor.hpp"

struct YGNode;

namespace gmr::ui {

class Page;

// Names a node from frame to frame. It is a hash of its page and its id, or of its place.
using NodeKey = std::uint64_t;
NodeKey mix(std::uint64_t seed, std::uint64_t value);

// clang-format off
enum class Kind : std::uint8_t {
  // Yoga lays out the children of these.
  column, row, panel, scroll,
  // Each child of these is laid out alone, in a rect that its parent picks. A root is one UI.draw,
  // and a list is a scroll that declares only the rows in view.
  root, stack, grid, list,
  label, image, bar, custom,
  // These take the focus.
  button, toggle, slider, select, field, binding,
};
enum class Anchor : std::uint8_t {
  top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right,
};
// clang-format on
inline constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::binding) + 1;

enum class Alignment : std::uint8_t { start, center, end, stretch };
enum class Justify : std::uint8_t { start, center, end, between, around };
enum class Axis : std::uint8_t { x, y };

constexpr double along(Vec2 v, Axis axis) { return axis == Axis::x ? v.x : v.y; }
constexpr Axis across(Axis axis) { return axis == Axis::x ? Axis::y : Axis::x; }

struct Length {
  double value = 0;
  bool is_percent = false;

  friend constexpr bool operator==(Length, Length) = default;
};

// All that decides a node's layout, but for its content.
struct Box {
  std::optional<Length> width;
  std::optional<Length> height;
  double grow = 0;
  Insets margin;
  Insets padding;
  double gap = 0;
  std::optional<Alignment> align;
  Justify justify = Justify::start;
  std::optional<Anchor> anchor;
  Axis axis = Axis::y;
  // A grid's columns, or a list's rows.
  std::int64_t count = 0;
  double row_height = 0;

  friend bool operator==(const Box&, const Box&) = default;
  const std::optional<Length>& length(Axis of) const { return of == Axis::x ? width : height; }
};

// What layout.cpp keeps for a node.
struct LayoutState {
  // What a Yoga node was last told: the box, and what follows from the node's parent and children.
  struct Flex {
    Box box;
    bool floats = false;
    bool fills = false;
    float shrink = 0;
    bool shares_evenly = false;

    friend bool operator==(const Flex&, const Flex&) = default;
  };
  struct Free {
    void operator()(YGNode* node) const;
  };

  std::unique_ptr<YGNode, Free> yoga;
  // The Yoga root around a node that is laid out alone.
  std::unique_ptr<YGNode, Free> frame;
  std::optional<Flex> applied;
  // Whether its width, and its height, are decided by something other than its content.
  std::array<bool, 2> definite{};
  bool holds_scroll = false;
  // Whether it has a label that is long enough to wrap well.
  bool holds_prose = false;
  // How many rows it is inside.
  int row_depth = 0;
  // Of the children's keys, to notice a change among those that Yoga does not hold.
  NodeKey children_hash = 0;
  // Its size with its margins when laid out alone: freely, and in a width.
  std::optional<Vec2> free_size;
  std::optional<std::pair<double, Vec2>> size_in_width;
};

struct Scrolling {
  double offset = 0;
  // The offset that the children's rects were placed with.
  double shown_offset = 0;
  double limit = 0;
  // What is left of a finger's fling, in units a second.
  double velocity = 0;
  // The last `scroll_to:`, and whether it has yet to be followed.
  std::optional<std::int64_t> target;
  bool target_is_new = false;
};

// The values that a slider can have.
struct SliderRange {
  double low = 0;
  double high = 1;
  double step = 0;  // or 0 for any
  bool is_integer = false;

  // The nearest value that it can have.
  double snap(double value) const;
  double share_of(double value) const;
};

// One container or widget. It lasts for as long as each frame declares it again.
struct Node {
  Node(Page& its_page, NodeKey its_key, Kind its_kind)
      : page(its_page), key(its_key), kind(its_kind) {}

  bool is_container() const { return kind <= Kind::list; }
  bool scrolls() const { return kind == Kind::scroll || kind == Kind::list; }
  bool is_control() const { return kind >= Kind::button; }
  bool is_interactive() const { return is_control() || on_click || drag; }
  // Whether a click on it is kept from the game.
  bool is_solid() const;
  bool takes_focus() const;
  const Fill* background() const;
  // Whether it is `other`, or is somewhere inside it.
  bool is_within(const Node& other) const;
  Node* enclosing_scroll() const;
  // What the scrolls around it leave of its rect, not counting `limit` and those around that.
  Rect visible_rect(const Node* limit = nullptr) const;
  // The first that takes the focus among itself and all that is inside it.
  Node* first_focusable();

  void trace(Tracer& tracer) const;
  // Lets go of everything of the game's own.
  void forget_script_values();

  Page& page;
  const NodeKey key;
  const Kind kind;

  // As last declared.
  std::int64_t declared_in = -1;
  Node* parent = nullptr;
  std::vector<Node*> children;
  // A list's row has its index here, and a root its place among the frame's roots.
  std::int64_t index = 0;
  Box box;
  std::shared_ptr<const Style> style;
  bool has_own_style = false;
  bool disabled = false;
  bool autofocus = false;
  bool focusable = true;
  bool holds_focusable = false;
  std::optional<std::uint64_t> id_hash;
  ScriptValue id;
  ScriptValue block;
  ScriptValue on_click;
  ScriptValue on_cancel;
  ScriptValue on_drop;
  ScriptValue on_submit;
  ScriptValue drag;
  Caption text;
  // A select's choice, a binding's control, or a field's placeholder.
  Caption detail;
  Caption tooltip;
  // A label's `reveal:`, a bar's share, a toggle's 0 or 1, a slider's value, a select's index or
  // -1, or 1 for a binding that waits for its control.
  double value = 0;
  SliderRange range;
  ScriptValue choices;
  std::int64_t choice_count = 0;
  Ref<Texture> texture;
  Rect source;
  Color tint;

  // Kept by the engine.
  Rect rect;
  bool mirrored = false;
  bool had_autofocus = false;
  LayoutState layout;
  Scrolling scrolling;
  LineEditor editor;
  // Where a toggle's knob is on its way, from 0 to 1.
  std::optional<double> slide;
};

}  // namespace gmr::ui
