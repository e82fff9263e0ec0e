#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace gmr::ruby {

// Memory in blocks that know their size. A small one comes from a free list of its size class,
// which takes a third of malloc's time. Those lists never shrink.
class BlockPool {
 public:
  BlockPool() = default;
  BlockPool(const BlockPool&) = delete;
  BlockPool& operator=(const BlockPool&) = delete;
  ~BlockPool();

  // The size that was asked for.
  static std::size_t size_of(const void* block) {
    return static_cast<std::size_t>(static_cast<const Header*>(block)[-1]);
  }

  // These two give null if the system has no more memory.
  void* take(std::size_t size) {
    if (size > largest_pooled || free_[class_of(size)] == nullptr) return take_fresh(size);
    void*& first = free_[class_of(size)];
    void* block = first;
    first = *static_cast<void**>(block);
    __builtin_prefetch(first, 1);  // the collector freed it long ago
    static_cast<Header*>(block)[-1] = size;
    return block;
  }
  void* resize(void* block, std::size_t size);

  void give_back(void* block) {
    const std::size_t size = size_of(block);
    if (size > largest_pooled) return release(block);
    void*& first = free_[class_of(size)];
    *static_cast<void**>(block) = first;
    first = block;
  }

 private:
  // Nothing in mruby needs a wider alignment.
  using Header = std::uint64_t;
  static constexpr std::size_t step = 16;
  static constexpr std::size_t classes = 33;
#ifdef __SANITIZE_ADDRESS__
  static constexpr std::size_t largest_pooled = 0;  // the sanitizer must see every block
#else
  static constexpr std::size_t largest_pooled = (classes - 1) * step;
#endif

  static constexpr std::size_t class_of(std::size_t size) { return (size + step - 1) / step; }
  void* take_fresh(std::size_t size);
  static void release(void* block);

  std::array<void*, classes> free_{};
  std::vector<void*> chunks_;
};

}  // namespace gmr::ruby
