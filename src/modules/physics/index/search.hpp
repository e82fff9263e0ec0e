#pragma once

#include "base/function_ref.hpp"
#include "modules/physics/index/space.hpp"

namespace gmr::physics {

// Searches a settled index. It maps each node's box outwards to where the question was asked, and
// so needs no inverse, which a scale of zero would deny it. A visitor starts no other search.
class Search {
 public:
  // Visits the members that are any of `wanted` and near a sweep in the world, the nearer first.
  // The visitor answers with its reach.
  void along(const Space& top, const Sweep& sweep, std::uint64_t wanted,
             FunctionRef<double(Member&)> visit);

  // Visits each query with the entries of the members whose fat boxes and masks meet its own.
  // The queries go down side by side, so that none deferred for memory while another could work.
  void around(std::span<Entry* const> queries, FunctionRef<void(Entry&, Entry&)> visit);

  // Visits each such pair that has one member inside the space and one outside. It goes down both
  // sides at once, so it costs what the smaller does.
  void across(const Space& space, FunctionRef<void(Entry&, Entry&)> visit);

 private:
  // A branch of some space's tree, and the way from that space to the frame of the search.
  struct Branch {
    const Space* space;
    BoxTree::Id node;
    std::optional<Affine> matrix;

    Box box_of(const BoxTree::Node& of) const { return matrix ? of.box.mapped(*matrix) : of.box; }
    Branch inside(const Space& inner) const {
      return {&inner, inner.tree.root(), matrix ? *matrix * inner.placement : inner.placement};
    }
  };
  struct Meeting {
    std::array<BoxTree::Id, 2> nodes;
    std::array<Box, 2> boxes;
  };

  // One query's search of one tree.
  struct Probe {
    Branch branch;
    Box box;
    Masks masks;
    Entry* query;
    const Entry* skip;
  };
  struct Step {
    const BoxTree::Node* node;
    std::size_t probe;
  };

  void launch(const Probe& probe);
  // Takes `steps_` down to the `leaves_` that their probes meet.
  void find_leaves();
  void meet(const std::array<Branch, 2>& sides, const Entry* skip,
            const FunctionRef<void(Entry&, Entry&)>& visit);

  std::vector<Branch> branches_;
  std::vector<BoxTree::Id> nodes_;
  std::vector<Probe> probes_;
  std::vector<Step> steps_;
  std::vector<Step> next_steps_;
  std::vector<Step> leaves_;
  std::vector<std::array<Branch, 2>> branch_pairs_;
  std::vector<Meeting> meetings_;
};

}  // namespace gmr::physics
