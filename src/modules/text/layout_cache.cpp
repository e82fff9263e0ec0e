#include "modules/text/layout_cache.hpp"

#include <bit>

namespace gmr {
namespace {

constexpr std::size_t always_kept_bytes = std::size_t{256} << 10;
constexpr std::size_t most_bytes = std::size_t{16} << 20;
constexpr std::int64_t frames_kept = 2;

}  // namespace

LayoutCache::Key::Key(const TextSource& source, std::string_view string, const FaceChain& faces)
    : string(string),
      faces(&faces),
      size(source.size),
      wrap(source.style.wrap.value_or(HUGE_VAL)),
      line_spacing(source.style.line_spacing),
      align(source.style.align),
      direction(source.style.direction) {}

// Numbers are compared by their bits, so that a key always equals itself.
bool LayoutCache::Key::operator==(const Key& other) const {
  const auto same = [](double a, double b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  };
  return same(size, other.size) && same(wrap, other.wrap) &&
         same(line_spacing, other.line_spacing) && align == other.align &&
         direction == other.direction && string == other.string && *faces == *other.faces;
}

std::size_t LayoutCache::Hash::operator()(const Key& key) const {
  std::uint64_t hash = std::hash<std::string_view>{}(key.string);
  for (const double number : {key.size, key.wrap, key.line_spacing}) {
    hash = std::rotl(hash ^ std::bit_cast<std::uint64_t>(number), 23) * 0x9E3779B97F4A7C15;
  }
  return static_cast<std::size_t>(hash >> 32) ^ std::hash<Typeface*>{}(key.faces->front().get());
}

const std::shared_ptr<const TextLayout>* LayoutCache::find(const TextSource& source,
                                                           const FaceChain& faces,
                                                           std::int64_t frame) {
  const auto found = index_.find(Key(source, source.string, faces));
  if (found == index_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  entries_.front().last_frame = frame;
  return &entries_.front().layout;
}

const std::shared_ptr<const TextLayout>& LayoutCache::add(const TextSource& source,
                                                          std::shared_ptr<const TextLayout> layout,
                                                          std::int64_t frame) {
  while (bytes_ > most_bytes ||
         (bytes_ > always_kept_bytes && frame - entries_.back().last_frame > frames_kept)) {
    bytes_ -= entries_.back().layout->bytes();
    index_.erase(entries_.back().key);
    entries_.pop_back();
  }
  const Key key(source, layout->string(), layout->faces());
  entries_.push_front({key, std::move(layout), frame});
  bytes_ += entries_.front().layout->bytes();
  index_.emplace(key, entries_.begin());
  return entries_.front().layout;
}

void LayoutCache::clear() {
  index_.clear();
  entries_.clear();
  bytes_ = 0;
}

}  // namespace gmr
