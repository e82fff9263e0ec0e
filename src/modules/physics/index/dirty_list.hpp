#pragma once

#include <cstdint>
#include <vector>

namespace gmr::physics {

// Where an item is in one DirtyList list.
struct Slot {
  static constexpr std::uint32_t none = UINT32_MAX;
  std::uint32_t index = none;

  explicit operator bool() const { return index != none; }
};

// A set of items that need an update. Adding and removing take constant time.
template <class T, Slot T::*Place>
class DirtyList {
 public:
  bool empty() const { return items_.empty(); }

  void add(T& item) {
    if (item.*Place) return;
    (item.*Place).index = static_cast<std::uint32_t>(items_.size());
    items_.push_back(&item);
  }
  void remove(T& item) {
    if (!(item.*Place)) return;
    T* last = items_.back();
    items_[(item.*Place).index] = last;
    last->*Place = item.*Place;
    items_.pop_back();
    item.*Place = {};
  }
  T& last() const { return *items_.back(); }
  T& take() {
    T& item = last();
    items_.pop_back();
    item.*Place = {};
    return item;
  }
  const std::vector<T*>& items() const { return items_; }

 private:
  std::vector<T*> items_;
};

}  // namespace gmr::physics
