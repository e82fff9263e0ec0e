#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/function_ref.hpp"
#include "geometry/box.hpp"

namespace gmr::physics {

using namespace geometry;

struct Entry;

// What something is and what it looks for, as sets of bits. Different tags may share a bit.
struct Masks {
  static constexpr std::uint64_t anything = 1;
  static constexpr std::uint64_t solid = 2;
  // Solid, and no part of a rigid body.
  static constexpr std::uint64_t ground = 4;

  std::uint64_t is = 0;
  std::uint64_t wants = 0;

  friend constexpr bool operator==(Masks, Masks) = default;
  friend constexpr Masks operator|(Masks a, Masks b) { return {a.is | b.is, a.wants | b.wants}; }
  bool meets(Masks other) const { return ((is & other.wants) | (wants & other.is)) != 0; }
};

// Fat bounds: the box grown in the direction of motion, so that a moving leaf is seldom reinserted.
Box fattened(const Box& box, Vec2 last_move);

// A binary tree of bounds that is kept shallow and tight as leaves come and go. Each node also has
// the masks of all below it, so a search skips the branches that hold nothing it cares for.
class BoxTree {
 public:
  using Id = std::int32_t;
  static constexpr Id none = -1;

  struct alignas(64) Node {
    Box box;
    Masks masks;
    Id parent = none;  // or the next free node
    std::int32_t height = 0;
    union {
      std::array<Id, 2> children;
      Entry* entry = nullptr;
    };

    bool is_leaf() const { return height == 0; }
  };

  Id root() const { return root_; }
  const Node& operator[](Id id) const { return nodes_[static_cast<std::size_t>(id)]; }

  Id insert(const Box& box, Masks masks, Entry& entry);
  // The same, but the leaf may be neither found nor changed until `attach_all`. That builds the
  // tree anew if most of it is new, which is faster and makes a better one.
  Id insert_later(const Box& box, Masks masks, Entry& entry);
  void attach_all();
  void remove(Id leaf);
  // Gives a leaf a new box. It is quick if that is near the old one.
  void move(Id leaf, const Box& box);
  void set_masks(Id leaf, Masks masks);

  // Checks the links, bounds, masks and heights, and visits each leaf.
  void validate(FunctionRef<void(Id leaf)> visit) const;

 private:
  struct Loose {
    Id leaf;
    Vec2 center;
  };

  Node& at(Id id) { return nodes_[static_cast<std::size_t>(id)]; }
  Id allocate();
  void release(Id id);
  Id best_sibling(const Box& box, Id under);
  void attach(Id leaf, Id under);
  Id detach(Id leaf);
  void take_apart(Id id);
  Id build(std::span<Loose> leaves);
  void replace_child(Id parent, Id child, Id by);
  bool fit(Node& node);
  void rotate(Id id);
  void repair_from(Id id);

  std::vector<Node> nodes_;
  std::vector<Loose> loose_;
  std::size_t leaves_ = 0;
  Id root_ = none;
  Id free_ = none;
};

}  // namespace gmr::physics
