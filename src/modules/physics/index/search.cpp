#include "modules/physics/index/search.hpp"

#include "base/prefetch.hpp"

namespace gmr::physics {

void Search::along(const Space& top, const Sweep& sweep, std::uint64_t wanted,
                   FunctionRef<double(Member&)> visit) {
  const Vec2 way = sweep.travel;
  double reach = Sweep::whole;
  branches_.assign(1, {&top, top.tree.root(), {}});
  while (!branches_.empty()) {
    const Branch branch = branches_.back();
    branches_.pop_back();
    if (branch.node == BoxTree::none) continue;
    const BoxTree& tree = branch.space->tree;
    const auto& matrix = branch.matrix;
    const Vec2 onwards = matrix ? Vec2{matrix->x.dot(way), matrix->y.dot(way)} : way;
    nodes_.resize(std::max<std::size_t>(nodes_.size(), tree[branch.node].height + 2));
    BoxTree::Id* const bottom = nodes_.data();
    BoxTree::Id* next = bottom;
    const auto push_if_near = [&](BoxTree::Id id) {
      *next = id;
      const BoxTree::Node& node = tree[id];
      next += (node.masks.is & wanted) != 0 && sweep.touches(branch.box_of(node), reach) ? 1 : 0;
    };
    for (push_if_near(branch.node); next != bottom;) {
      const BoxTree::Node& node = tree[*--next];
      if (!node.is_leaf()) {
        const auto [left, right] = node.children;
        const bool swap =
            way != Vec2{} && onwards.dot(tree[right].box.center() - tree[left].box.center()) < 0;
        push_if_near(swap ? left : right);
        push_if_near(swap ? right : left);
      } else if (node.entry->member == nullptr) {
        branches_.push_back(branch.inside(static_cast<const Space&>(*node.entry)));
      } else if ((reach = visit(*node.entry->member)) < 0) {
        return;
      }
    }
  }
}

void Search::launch(const Probe& probe) {
  if (probe.branch.node == BoxTree::none) return;
  steps_.push_back({&probe.branch.space->tree[probe.branch.node], probes_.size()});
  probes_.push_back(probe);
}

// Descends all probes one level at a time. It is branchless, since the outcome of a box test is
// hard to predict.
void Search::find_leaves() {
  leaves_.clear();
  for (; !steps_.empty(); steps_.swap(next_steps_)) {
    std::size_t next = 0;
    std::size_t leaves = leaves_.size();
    next_steps_.resize(steps_.size() * 2);
    leaves_.resize(leaves + steps_.size());
    for (const Step step : steps_) {
      const BoxTree::Node& node = *step.node;
      const Probe& probe = probes_[step.probe];
      const int near = static_cast<int>(node.masks.meets(probe.masks)) &
                       static_cast<int>(probe.box.touches(probe.branch.box_of(node)));
      const int opens = node.is_leaf() ? 0 : near;
      for (const BoxTree::Id child : node.children) {
        next_steps_[next] = {&probe.branch.space->tree[child * opens], step.probe};
        prefetch(next_steps_[next].node, sizeof(BoxTree::Node));
        next += opens;
      }
      leaves_[leaves] = step;
      leaves += near - opens;
    }
    next_steps_.resize(next);
    leaves_.resize(leaves);
  }
}

void Search::around(std::span<Entry* const> queries, FunctionRef<void(Entry&, Entry&)> visit) {
  probes_.clear();
  steps_.clear();
  for (Entry* query : queries) {
    Box near = query->fat_bounds;
    const Masks masks = query->home->tree[query->leaf].masks;
    for (const Entry* from = query; from->home != nullptr; from = from->home) {
      launch({{from->home, from->home->tree.root(), {}}, near, masks, query, from});
      near = near.mapped(from->home->placement);
    }
  }
  while (!steps_.empty()) {
    find_leaves();
    for (const Step leaf : leaves_) prefetch(leaf.node->entry, sizeof(Entry));
    for (const Step leaf : leaves_) {
      Entry& entry = *leaf.node->entry;
      const Probe& probe = probes_[leaf.probe];
      if (&entry == probe.skip) continue;
      if (entry.member != nullptr) {
        visit(*probe.query, entry);
      } else {
        const Branch inner = probe.branch.inside(static_cast<const Space&>(entry));
        launch({inner, probe.box, probe.masks, probe.query, probe.skip});
      }
    }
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
    const bool second_is_larger =
        meeting.boxes[1].half_perimeter() > meeting.boxes[0].half_perimeter();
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
