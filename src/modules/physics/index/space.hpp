#pragma once

#include <optional>

#include "modules/physics/index/box_tree.hpp"
#include "modules/physics/index/dirty_list.hpp"

// What the index is made of. Only the index and the pairs write to these.

namespace gmr::physics {

class Anchor;
struct Member;
struct Space;

// What is added all round an entry's box, for rounding and for a body's touch.
inline double margin_for(const Box& box) { return 1e-5 + 1e-11 * box.magnitude(); }

// A leaf of some space's tree: an area, or another space. It has all that the broad phase reads.
struct Entry {
  // Both are in the frame of `home`. The leaf has the larger, so small moves leave the tree alone.
  Box box;
  Box fat_bounds;
  // Null while it is in no tree.
  Space* home = nullptr;
  // Null for a space.
  Member* member = nullptr;
  BoxTree::Id leaf = BoxTree::none;

  std::int32_t first_pair_end = -1;
  Slot shifted;
  // It left its fat bounds or changed its masks, so new pairs must be searched for.
  bool needs_pair_search = false;
  // Its area has a non-empty `ignore` list.
  bool has_ignore_tags = false;
  // It is the circle that fits `box`, but for the margin.
  bool round = false;
};

// The areas below one transform, indexed in that transform's frame. When it moves, they do not.
struct Space : Entry {
  BoxTree tree;
  // From its frame to that of its home.
  Affine placement;
  // Null for the world's own space, and for one that is no longer used.
  const Anchor* anchor = nullptr;
  // How deeply spaces were nested in it when it was made, counting itself.
  int rank = 0;
  bool flat = false;

  // The pairs whose two areas are in different spaces, of which this is the lowest to hold both.
  std::vector<std::int32_t> crossing;

  Slot resized;
  Slot moved;
  Slot has_moved_inside;
};

// The base class by which the index sees an Area.
struct Member {
  explicit Member(Entry& own) : entry(own) { own.member = this; }

  Entry& entry;
  // In its transform's frame.
  Box local_box;
  Masks masks;
  // Null while it is not in the index.
  Anchor* anchor = nullptr;
  Member* next_on_anchor = nullptr;
  Member* previous_on_anchor = nullptr;

  Slot stale;
  bool has_trail = false;
  // It is the circle that fits `local_box`.
  bool round = false;

  // Where else it has been in this frame, as offsets in the world. Asked only if `has_trail`.
  virtual Box trail_box() const = 0;
  // Its transform's origin, or the size of images, has changed.
  virtual void image_changed() = 0;

 protected:
  ~Member() = default;
};

}  // namespace gmr::physics
