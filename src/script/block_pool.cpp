#include "script/block_pool.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace gmr::ruby {

BlockPool::~BlockPool() {
  for (void* chunk : chunks_) std::free(chunk);
}

void* BlockPool::take_fresh(std::size_t size) {
  if (size > largest_pooled) {
    if (size > SIZE_MAX - sizeof(Header)) return nullptr;
    auto* header = static_cast<Header*>(std::malloc(sizeof(Header) + size));
    if (header == nullptr) return nullptr;
    *header = size;
    return header + 1;
  }
  constexpr std::size_t chunk_size = 16384;
  auto* chunk = static_cast<char*>(std::malloc(chunk_size));
  if (chunk == nullptr) return nullptr;
  chunks_.push_back(chunk);
  const std::size_t stride = sizeof(Header) + class_of(size) * step;
  for (std::size_t index = chunk_size / stride; index-- > 0;) {
    auto* header = reinterpret_cast<Header*>(chunk + index * stride);
    *header = size;
    give_back(header + 1);
  }
  return take(size);
}

void* BlockPool::resize(void* block, std::size_t size) {
  const std::size_t before = size_of(block);
  auto* header = static_cast<Header*>(block) - 1;
  if (std::min(before, size) > largest_pooled) {
    if (size > SIZE_MAX - sizeof(Header)) return nullptr;
    header = static_cast<Header*>(std::realloc(header, sizeof(Header) + size));
    if (header == nullptr) return nullptr;
  } else if (std::max(before, size) > largest_pooled || class_of(before) != class_of(size)) {
    void* moved = take(size);
    if (moved == nullptr) return nullptr;
    std::memcpy(moved, block, std::min(before, size));
    give_back(block);
    return moved;
  }
  *header = size;
  return header + 1;
}

void BlockPool::release(void* block) { std::free(static_cast<Header*>(block) - 1); }

}  // namespace gmr::ruby
