#include "core/physics/index/search.hpp"

namespace gmr::physics {

// Visits the members under the nodes that pass the test, until a visit returns false. Those that
// lie earlier along `way` come first.
template <class Test, class Visit>
void Search::descend(const Space& space, const Entry* skip, Vec2 way, Test test, Visit visit) {
  branches_.assign(1, {&space, space.tree.root(), {}});
  while (!branches_.empty()) {
    const Branch branch = branches_.back();
    branches_.pop_back();
    if (branch.node == BoxTree::none) continue;
    const BoxTree& tree = branch.space->tree;
    const auto& matrix = branch.matrix;
    const Vec2 onwards = matrix ? Vec2{matrix->x.dot(way), matrix->y.dot(way)} : way;
    nodes_.resize(std::max<std::size_t>(nodes_.size(), tree[branch.node].height + 2));
    BoxTree::Id* const bottom = nodes_.data();
    BoxTree::Id* top = bottom;
    const auto push_if_passes = [&](BoxTree::Id id) {
      *top = id;
      top += test(tree[id].masks, branch.box_of(tree[id])) ? 1 : 0;
    };
    for (push_if_passes(branch.node); top != bottom;) {
      const BoxTree::Node& node = tree[*--top];
      if (!node.is_leaf()) {
        const auto [left, right] = node.children;
        const bool swap =
            way != Vec2{} && onwards.dot(tree[right].box.center() - tree[left].box.center()) < 0;
        push_if_passes(swap ? left : right);
        push_if_passes(swap ? right : left);
      } else if (node.entry == skip) {
        continue;
      } else if (node.entry->member == nullptr) {
        branches_.push_back(branch.inside(static_cast<const Space&>(*node.entry)));
      } else if (!visit(*node.entry)) {
        return;
      }
    }
  }
}

void Search::along(const Space& top, const Sweep& sweep, std::uint64_t wanted,
                   FunctionRef<double(Member&)> visit) {
  double reach = Sweep::whole;
  descend(
      top, nullptr, sweep.travel,
      [&](Masks masks, const Box& box) {
        return (masks.is & wanted) != 0 && sweep.touches(box, reach);
      },
      [&](Entry& entry) { return (reach = visit(*entry.member)) >= 0; });
}

void Search::around(const Entry& entry, FunctionRef<void(Entry&)> visit) {
  Box near = entry.roomy_box;
  const Masks own = entry.home->tree[entry.leaf].masks;
  for (const Entry* from = &entry; from->home != nullptr; from = from->home) {
    descend(
        *from->home, from, {},
        [&](Masks masks, const Box& box) { return masks.meets(own) && near.touches(box); },
        [&](Entry& other) {
          visit(other);
          return true;
        });
    near = near.mapped(from->home->placement);
  }
}

void Search::across(const Space& space, FunctionRef<void(Entry&, Entry&)> visit) {
  Affine matrix;
  for (const Space* from = &space; from->home != nullptr; from = from->home) {
    matrix = from->placement * matrix;
    branch_pairs_.assign(
        1, {{{&space, space.tree.root(), matrix}, {from->home, from->home->tree.root(), {}}}});
    while (!branch_pairs_.empty()) {
      const std::array<Branch, 2> sides = branch_pairs_.back();
      branch_pairs_.pop_back();
      if (sides[0].node != BoxTree::none && sides[1].node != BoxTree::none)
        meet(sides, from, visit);
    }
  }
}

void Search::meet(const std::array<Branch, 2>& sides, const Entry* skip,
                  const FunctionRef<void(Entry&, Entry&)>& visit) {
  const std::array trees{&sides[0].space->tree, &sides[1].space->tree};
  const auto node_of = [&](int side, BoxTree::Id id) -> const BoxTree::Node& {
    return (*trees[side])[id];
  };
  // Tries one side of a meeting with another node in its place.
  const auto try_with = [&](const Meeting& meeting, int side, BoxTree::Id id) {
    const BoxTree::Node& node = node_of(side, id);
    if (!node.masks.meets(node_of(1 - side, meeting.nodes[1 - side]).masks)) return;
    if (node.is_leaf() && node.entry == skip) return;
    const Box box = sides[side].box_of(node);
    if (!box.touches(meeting.boxes[1 - side])) return;
    Meeting& next = meetings_.emplace_back(meeting);
    next.nodes[side] = id;
    next.boxes[side] = box;
  };

  meetings_.clear();
  try_with({{sides[0].node}, {sides[0].box_of(node_of(0, sides[0].node))}}, 1, sides[1].node);
  while (!meetings_.empty()) {
    const Meeting meeting = meetings_.back();
    meetings_.pop_back();
    const std::array nodes{&node_of(0, meeting.nodes[0]), &node_of(1, meeting.nodes[1])};
    const auto is_member = [&](int i) {
      return nodes[i]->is_leaf() && nodes[i]->entry->member != nullptr;
    };
    if (is_member(0) && is_member(1)) {
      visit(*nodes[0]->entry, *nodes[1]->entry);
      continue;
    }
    const bool second_is_larger = meeting.boxes[1].girth() > meeting.boxes[0].girth();
    const int side = is_member(0) || (second_is_larger && !is_member(1)) ? 1 : 0;
    if (!nodes[side]->is_leaf()) {
      for (const BoxTree::Id child : nodes[side]->children) try_with(meeting, side, child);
      continue;
    }
    std::array<Branch, 2>& deeper = branch_pairs_.emplace_back(sides);
    deeper[side] = sides[side].inside(static_cast<const Space&>(*nodes[side]->entry));
    deeper[1 - side].node = meeting.nodes[1 - side];
  }
}

}  // namespace gmr::physics
