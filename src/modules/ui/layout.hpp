#pragma once

#include "modules/ui/node.hpp"

// Gives each node its rect. Rows and columns are Yoga's flexbox. Its nodes last from frame to frame
// and are told only of changes, so a screen that stays the same is not laid out again.
//
// A child of a root, stack, grid or list, and a child with an anchor, floats: it is a Yoga tree of
// its own, which is fitted into a rect that its parent picks.

namespace gmr::ui::layout {

void create(Node& node);
// Call on all nodes that are freed together first. Yoga takes O(n) to free one child of n.
void detach_children(Node& node);

// Call once a node has its parent and box, and again once it has its children.
void open(Node& node);
void close(Node& node);
// Call when a leaf's content may have a new size.
void content_changed(Node& node);

// Places a closed root and all that is in it. Offsets that are past their limits are clamped.
void place(Node& root, const Rect& area, bool mirrored);

// The distance between the starts of a list's rows.
inline double row_pitch(const Box& list) { return list.row_height + list.gap; }

}  // namespace gmr::ui::layout
