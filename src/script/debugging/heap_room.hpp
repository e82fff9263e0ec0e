#pragma once

#include <algorithm>

#include "script/heap.hpp"

namespace gmr::debugging {

// Raises the heap's limit while it exists, so that a game which has filled it can be debugged.
class HeapRoom {
 public:
  explicit HeapRoom(ruby::Heap& heap)
      : heap_(heap), usual_(heap.limit()), raised_(std::max(usual_, heap.bytes() + room)) {
    heap.set_limit(raised_);
  }
  HeapRoom(const HeapRoom&) = delete;
  HeapRoom& operator=(const HeapRoom&) = delete;
  // A limit that was set meanwhile stays.
  ~HeapRoom() {
    if (heap_.limit() == raised_) heap_.set_limit(usual_);
  }

 private:
  static constexpr std::size_t room = std::size_t{64} << 20;

  ruby::Heap& heap_;
  std::size_t usual_;
  std::size_t raised_;
};

}  // namespace gmr::debugging
