#pragma once

#include "core/physics/area.hpp"
#include "core/physics/index/index.hpp"
#include "core/physics/index/search.hpp"

namespace gmr::physics {

// Two areas that are near each other, of which at least one listens for the other.
struct Pair {
  using Id = std::int32_t;
  static constexpr Id none = -1;

  // The older comes first. Both are null while the pair is unused.
  std::array<Area*, 2> areas{};
  // For each area, the channels on which it has heard an enter and no exit yet.
  std::array<Channels, 2> entered{};

  // Each area has a list of ends. An end is twice the pair's id, plus the side.
  std::array<Id, 2> next_end{};
  std::array<Id, 2> previous_end{};
  Id next_in_bucket = none;  // or the next unused pair
  std::uint32_t crossing_slot = 0;
  Space* crossing_in = nullptr;
  bool due = false;
};

// Keeps pairs from frame to frame. It looks for new ones, and asks for old ones to be tested, only
// where something has moved in relation to something else.
class Pairs {
 public:
  enum class Range : std::uint8_t { far, near, boxes_touch };

  Pair& operator[](Pair::Id id) { return pairs_[static_cast<std::size_t>(id)]; }
  const Pair& operator[](Pair::Id id) const { return pairs_[static_cast<std::size_t>(id)]; }
  std::size_t size() const { return count_; }

  // Takes in the changes of a settled index, and gives the pairs that need a test.
  const std::vector<Pair::Id>& take_due(Index& index, Search& search);
  // How the pair's boxes lie. Each pair that was due must be asked, as it may have changed spaces.
  Range range(Pair::Id id);
  void make_due(Pair::Id id);
  void make_due(const Area& area);
  void remove(Pair::Id id);
  void remove_all(Area& area);

  // The area is to hear no more exits.
  void forget_entries(const Area& area);
  // Visits the areas that this one has heard enter.
  void each_entered(const Area& area, FunctionRef<void(Area&)> visit) const;

 private:
  template <class Visit>
  void each_end(const Area& area, Visit visit) const;
  Pair::Id& bucket_of(const Area& a, const Area& b);
  void grow_buckets();
  void add(Member& one, Member& other);
  void file_under(Pair::Id id, Space* space);

  std::vector<Pair> pairs_;
  Pair::Id unused_ = Pair::none;
  std::size_t count_ = 0;
  std::vector<Pair::Id> buckets_ = std::vector<Pair::Id>(64, Pair::none);
  std::vector<Pair::Id> due_;
  std::vector<Pair::Id> taken_;
};

}  // namespace gmr::physics
