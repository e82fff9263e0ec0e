#pragma once

#include "modules/physics/area.hpp"
#include "modules/physics/index/index.hpp"
#include "modules/physics/index/search.hpp"

namespace gmr::physics {

// Two areas that are near each other, of which at least one listens for the other.
struct Pair {
  using Id = std::int32_t;
  static constexpr Id none = -1;

  bool used() const { return entries[0] != nullptr; }
  Area& area(int side) const { return static_cast<Area&>(*entries[side]->member); }
  bool has_entered() const { return (entered[0] | entered[1]) != 0; }

  // In no order that means anything.
  std::array<Entry*, 2> entries{};
  // For each area, the channels on which it has heard an enter and no exit yet.
  std::array<Channels, 2> entered{};

  // Each area has a list of ends. An end is twice the pair's id, plus the side.
  std::array<Id, 2> next_end{};
  std::array<Id, 2> previous_end{};
  Id next_in_bucket = none;  // or the next unused pair
  std::uint32_t crossing_slot = 0;
  Space* crossing_in = nullptr;
  bool due = false;
  // No event is due for as long as the two keep overlapping.
  bool steady = false;
};

// Keeps pairs from frame to frame. It looks for new ones, and asks for old ones to be tested, only
// where something has moved in relation to something else.
class Pairs {
 public:
  // A pair that needs an exact test, unless its boxes are apart.
  struct Due {
    Pair::Id id;
    bool boxes_touch;
  };

  Pair& operator[](Pair::Id id) { return pairs_[static_cast<std::size_t>(id)]; }
  const Pair& operator[](Pair::Id id) const { return pairs_[static_cast<std::size_t>(id)]; }
  std::size_t size() const { return count_; }

  // Takes in the changes of a settled index, and gives the pairs that need a test.
  const std::vector<Due>& take_due(Index& index, Search& search);
  void make_due(Pair::Id id);
  void make_due(const Area& area);
  void remove_all(Area& area);

  // The area is to hear no more exits.
  void forget_entries(const Area& area);
  // Visits the areas that this one has heard enter.
  void each_entered(const Area& area, FunctionRef<void(Area&)> visit) const;

  // Checks that the hash table, the lists of ends and the spaces agree on each pair.
  void validate() const;

 private:
  enum class Range : std::uint8_t { far, near, boxes_touch };

  template <class Visit>
  void each_end(const Entry& entry, Visit visit) const;
  std::size_t bucket_index(const std::array<Entry*, 2>& entries) const;
  Pair::Id& bucket_of(const std::array<Entry*, 2>& entries) {
    return buckets_[bucket_index(entries)];
  }
  void grow_buckets();
  void add(Entry& one, Entry& other);
  void remove(Pair::Id id);
  void follow_entries(Index::Changes& changes, Search& search);
  void follow_spaces(Index::Changes& changes, Search& search);
  Range range(Pair::Id id);
  void file_under(Pair::Id id, Space* space);

  std::vector<Pair> pairs_;
  Pair::Id unused_ = Pair::none;
  std::size_t count_ = 0;
  std::size_t added_ = 0;  // in this frame
  std::vector<Pair::Id> buckets_ = std::vector<Pair::Id>(64, Pair::none);
  std::vector<Entry*> queries_;
  std::vector<Pair::Id> due_;
  std::vector<Due> taken_;
};

}  // namespace gmr::physics
