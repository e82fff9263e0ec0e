#pragma once

#include <array>
#include <memory>
#include <vector>

namespace gmr::physics {

// Keeps small objects side by side, so that a pass over many of them stays in the cache. They
// never move, and each must be destroyed before the pool is.
template <class T>
class Pool {
 public:
  template <class... Arguments>
  T& make(Arguments&... arguments) {
    if (free_.empty()) {
      Block& block = *blocks_.emplace_back(std::make_unique<Block>());
      for (std::size_t i = block.size(); i-- > 0;) free_.push_back(&block[i].item);
    }
    T* item = std::construct_at(free_.back(), arguments...);
    free_.pop_back();
    return *item;
  }

  void destroy(T& item) {
    std::destroy_at(&item);
    free_.push_back(&item);
  }

 private:
  union Cell {
    Cell() {}
    ~Cell() {}
    T item;
  };
  using Block = std::array<Cell, 256>;

  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<T*> free_;
};

}  // namespace gmr::physics
