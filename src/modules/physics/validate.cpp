// The self-checks of the broad phase. They run in debug and sanitizer builds.

#include <algorithm>

#include "base/check.hpp"
#include "modules/physics/pairs.hpp"

namespace gmr::physics {

void BoxTree::validate(FunctionRef<void(Id leaf)> visit) const {
  GMR_CHECK(loose_.empty());
  GMR_CHECK(root_ == none || (*this)[root_].parent == none);
  std::size_t leaves = 0;
  std::size_t nodes = 0;
  for (std::vector<Id> stack(root_ == none ? 0 : 1, root_); !stack.empty(); ++nodes) {
    const Id id = stack.back();
    stack.pop_back();
    const Node& node = (*this)[id];
    if (node.is_leaf()) {
      ++leaves;
      visit(id);
      continue;
    }
    const Node& left = (*this)[node.children[0]];
    const Node& right = (*this)[node.children[1]];
    GMR_CHECK(left.parent == id && right.parent == id);
    GMR_CHECK(node.box.encloses(left.box.joined(right.box)));
    GMR_CHECK(node.masks == (left.masks | right.masks));
    GMR_CHECK(node.height == 1 + std::max(left.height, right.height));
    stack.insert(stack.end(), node.children.begin(), node.children.end());
  }
  GMR_CHECK(leaves == leaves_);
  for (Id id = free_; id != none; id = (*this)[id].parent) ++nodes;
  GMR_CHECK(nodes == nodes_.size());
}

void Index::validate() const {
  GMR_CHECK(dirty_.empty() && stale_.empty() && resized_.empty());
  std::int64_t solids = 0;
  for (std::vector<const Space*> stack{&top_}; !stack.empty();) {
    const Space& space = *stack.back();
    stack.pop_back();
    space.tree.validate([&](BoxTree::Id leaf) {
      const BoxTree::Node& node = space.tree[leaf];
      const Entry& entry = *node.entry;
      GMR_CHECK(entry.home == &space && entry.leaf == leaf);
      GMR_CHECK(node.box == entry.fat_bounds && node.box.encloses(entry.box));
      if (entry.member != nullptr) {
        GMR_CHECK(node.masks == entry.member->masks);
        solids += (node.masks.is & Masks::solid) != 0 ? 1 : 0;
        validate_member(*entry.member);
      } else {
        const auto& inner = static_cast<const Space&>(entry);
        GMR_CHECK(inner.anchor != nullptr && inner.anchor->own_ == &inner);
        stack.push_back(&inner);
      }
    });
  }
  GMR_CHECK(solids == solids_);
}

void Index::validate_member(const Member& member) const {
  const Anchor* anchor = member.anchor;
  GMR_CHECK(anchor != nullptr && &anchor->index_ == this);
  GMR_CHECK(Anchor::of(anchor->transform()) == anchor);
  GMR_CHECK(anchor->inner_space() == member.entry.home);
  const Member* previous = member.previous_on_anchor;
  GMR_CHECK((previous != nullptr ? previous->next_on_anchor : anchor->first_member_) == &member);
  const Transform* parent = anchor->transform().parent();
  GMR_CHECK(anchor->parent_ == (parent != nullptr ? Anchor::of(*parent) : nullptr));
}

void Pairs::validate() const {
  std::size_t hashed = 0;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    for (Pair::Id id = buckets_[bucket]; id != Pair::none; id = (*this)[id].next_in_bucket) {
      const Pair& pair = (*this)[id];
      ++hashed;
      GMR_CHECK(pair.used() && std::less<>()(pair.entries[0], pair.entries[1]));
      GMR_CHECK(bucket_index(pair.entries) == bucket);
      GMR_CHECK(pair.crossing_in == nullptr ||
                pair.crossing_in->crossing.at(pair.crossing_slot) == id);
      for (const int side : {0, 1}) {
        const Pair::Id previous = pair.previous_end[side];
        GMR_CHECK((previous != Pair::none ? (*this)[previous / 2].next_end[previous % 2]
                                          : pair.entries[side]->first_pair_end) == id * 2 + side);
      }
    }
  }
  GMR_CHECK(hashed == count_);
  const auto is_due = [](const Pair& pair) { return pair.due; };
  GMR_CHECK(std::count_if(pairs_.begin(), pairs_.end(), is_due) == std::ssize(due_));
}

}  // namespace gmr::physics
