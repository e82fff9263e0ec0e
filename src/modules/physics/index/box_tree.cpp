#include "modules/physics/index/box_tree.hpp"

namespace gmr::physics {
namespace {

// The greatest difference in height between siblings. Some imbalance is allowed, in favour of tight
// bounds.
constexpr int max_lean = 3;

// Fat bounds cover this many moves like the last one, up to a few times the box's own size.
constexpr double moves_ahead = 32;
constexpr double sizes_ahead = 2;

}  // namespace

Box fattened(const Box& box, Vec2 last_move) {
  const double half_perimeter = box.half_perimeter();
  const Vec2 ahead = last_move * moves_ahead;
  const double length = std::abs(ahead.x) + std::abs(ahead.y);
  const double most = sizes_ahead * half_perimeter;
  return box.grown(0.04 * half_perimeter)
      .stretched(length > most ? ahead * (most / length) : ahead);
}

BoxTree::Id BoxTree::allocate() {
  if (free_ == none) {
    nodes_.emplace_back();
    return static_cast<Id>(nodes_.size() - 1);
  }
  const Id id = free_;
  free_ = at(id).parent;
  return id;
}

void BoxTree::release(Id id) {
  at(id).parent = free_;
  free_ = id;
}

// Goes down where the bounds grow least, or else where the centre is nearest.
BoxTree::Id BoxTree::best_sibling(const Box& box, Id under) {
  const Vec2 middle = box.low + box.high;
  const auto cost = [&](const Node& node) {
    const Vec2 apart = node.box.low + node.box.high - middle;
    return node.box.joined(box).half_perimeter() - node.box.half_perimeter() +
           0.05 * (std::abs(apart.x) + std::abs(apart.y));
  };
  Id id = under;
  while (!at(id).is_leaf()) {
    const std::array<Id, 2>& children = at(id).children;
    id = children[cost(at(children[1])) < cost(at(children[0])) ? 1 : 0];
  }
  return id;
}

void BoxTree::replace_child(Id parent, Id child, Id by) {
  at(by).parent = parent;
  if (parent == none) {
    root_ = by;
  } else {
    at(parent).children[at(parent).children[0] == child ? 0 : 1] = by;
  }
}

BoxTree::Id BoxTree::insert(const Box& box, Masks masks, Entry& entry) {
  const Id leaf = insert_later(box, masks, entry);
  attach_all();
  return leaf;
}

BoxTree::Id BoxTree::insert_later(const Box& box, Masks masks, Entry& entry) {
  const Id leaf = allocate();
  at(leaf) = {box, masks};
  at(leaf).entry = &entry;
  loose_.push_back({leaf, box.center()});
  ++leaves_;
  return leaf;
}

void BoxTree::attach_all() {
  if (loose_.size() * 2 > leaves_) {
    if (root_ != none) take_apart(root_);
    root_ = build(loose_);
    at(root_).parent = none;
  } else {
    for (const Loose& loose : loose_) attach(loose.leaf, root_);
  }
  loose_.clear();
}

void BoxTree::take_apart(Id id) {
  if (at(id).is_leaf()) return loose_.push_back({id, at(id).box.center()});
  for (const Id child : at(id).children) take_apart(child);
  release(id);
}

// Halves the leaves across the longer side of their spread.
BoxTree::Id BoxTree::build(std::span<Loose> leaves) {
  if (leaves.size() == 1) return leaves[0].leaf;
  Box spread{leaves[0].center, leaves[0].center};
  for (const Loose& loose : leaves) spread = spread.joined({loose.center, loose.center});
  const auto axis = spread.size().x >= spread.size().y ? &Vec2::x : &Vec2::y;
  const auto middle = leaves.begin() + std::ssize(leaves) / 2;
  std::nth_element(leaves.begin(), middle, leaves.end(), [&](const Loose& a, const Loose& b) {
    return a.center.*axis != b.center.*axis ? a.center.*axis < b.center.*axis : a.leaf < b.leaf;
  });
  const std::array children{build({leaves.begin(), middle}), build({middle, leaves.end()})};
  const Id branch = allocate();
  at(branch).children = children;
  at(children[0]).parent = at(children[1]).parent = branch;
  fit(at(branch));
  return branch;
}

void BoxTree::remove(Id leaf) {
  const Id sibling = detach(leaf);
  release(leaf);
  --leaves_;
  if (sibling != none) repair_from(at(sibling).parent);
}

void BoxTree::move(Id leaf, const Box& box) {
  Id under = detach(leaf);
  at(leaf).box = box;
  if (under == none) return attach(leaf, none);
  // The old bounds above the leaf say how far up it must go to find its new place.
  const Id left_behind = at(under).parent;
  while (at(under).parent != none && !at(under).box.encloses(box)) under = at(under).parent;
  for (Id id = left_behind; id != none && fit(at(id));) id = at(id).parent;
  attach(leaf, under);
}

void BoxTree::attach(Id leaf, Id under) {
  if (under == none) {
    root_ = leaf;
    return;
  }
  const Id sibling = best_sibling(at(leaf).box, under);
  const Id above = at(sibling).parent;
  const Id branch = allocate();
  replace_child(above, sibling, branch);
  at(branch).children = {sibling, leaf};
  at(sibling).parent = at(leaf).parent = branch;
  fit(at(branch));
  repair_from(above);
}

// Puts the leaf's sibling in their parent's place, and returns it. What is above is left unfitted.
BoxTree::Id BoxTree::detach(Id leaf) {
  const Id branch = at(leaf).parent;
  if (branch == none) return root_ = none;
  const Id sibling = at(branch).children[at(branch).children[0] == leaf ? 1 : 0];
  replace_child(at(branch).parent, branch, sibling);
  release(branch);
  return sibling;
}

void BoxTree::set_masks(Id leaf, Masks masks) {
  at(leaf).masks = masks;
  for (Id id = at(leaf).parent; id != none && fit(at(id));) id = at(id).parent;
}

// Says whether the node changed.
bool BoxTree::fit(Node& node) {
  const Node& left = at(node.children[0]);
  const Node& right = at(node.children[1]);
  const Box box = left.box.joined(right.box);
  const Masks masks = left.masks | right.masks;
  const int height = 1 + std::max(left.height, right.height);
  const bool changed = box != node.box || masks != node.masks || height != node.height;
  node.box = box;
  node.masks = masks;
  node.height = height;
  return changed;
}

// A tree rotation: swaps a child with a child of its sibling, if that shrinks the sibling or
// restores the balance.
void BoxTree::rotate(Id id) {
  const std::array<Id, 2> children = at(id).children;
  Id down = none;
  Id up = none;
  double best_gain = 0;
  for (const int side : {0, 1}) {
    const Node& child = at(children[side]);
    const Node& other = at(children[1 - side]);
    if (other.is_leaf()) continue;
    if (other.height - child.height > max_lean) {
      down = children[side];
      up = other.children[at(other.children[1]).height > at(other.children[0]).height ? 1 : 0];
      break;
    }
    for (const int grandchild : {0, 1}) {
      const Node& rises = at(other.children[grandchild]);
      const Node& stays = at(other.children[1 - grandchild]);
      const double gain = other.box.half_perimeter() - child.box.joined(stays.box).half_perimeter();
      if (gain > best_gain && std::abs(child.height - stays.height) <= max_lean &&
          std::abs(1 + std::max(child.height, stays.height) - rises.height) <= max_lean) {
        best_gain = gain;
        down = children[side];
        up = other.children[grandchild];
      }
    }
  }
  if (down == none) return;
  const Id between = at(up).parent;
  replace_child(id, down, up);
  replace_child(between, up, down);
  fit(at(between));
}

void BoxTree::repair_from(Id id) {
  for (; id != none; id = at(id).parent) {
    rotate(id);
    if (!fit(at(id))) return;
  }
}

}  // namespace gmr::physics
