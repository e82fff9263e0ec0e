#include "modules/physics/pairs.hpp"

#include "base/error.hpp"
#include "base/prefetch.hpp"

namespace gmr::physics {
namespace {

constexpr std::size_t queries_per_batch = 16;
// A heap of n areas makes n * n / 2 pairs, which would soon take all memory.
constexpr std::size_t max_new_pairs = 4'000'000;

int depth_of(const Space* space) {
  int depth = 0;
  for (; space->home != nullptr; space = space->home) ++depth;
  return depth;
}

// Climbs from both areas to the lowest space that holds them both, which it returns. It visits each
// space that one side leaves on the way.
template <class Leave>
Space* climb(const Pair& pair, Leave leave) {
  std::array spaces{pair.entries[0]->home, pair.entries[1]->home};
  std::array depths{depth_of(spaces[0]), depth_of(spaces[1])};
  while (spaces[0] != spaces[1]) {
    const int side = depths[0] >= depths[1] ? 0 : 1;
    leave(side, *spaces[side]);
    spaces[side] = spaces[side]->home;
    --depths[side];
  }
  return spaces[0];
}

bool moved_apart_or_together(const Pair& pair) {
  bool moved = false;
  climb(pair, [&](int /*side*/, const Space& space) { moved |= static_cast<bool>(space.moved); });
  return moved;
}

// Whether the bounds alone prove that the overlap state is unchanged, which avoids loading the
// areas.
bool is_unchanged_by_bounds(const Pair& pair) {
  const Entry& a = *pair.entries[0];
  const Entry& b = *pair.entries[1];
  if (a.needs_pair_search || b.needs_pair_search || a.home != b.home) return false;
  if (!a.box.touches(b.box)) return !pair.has_entered();
  if (!a.round || !b.round) return false;
  const double radii = (a.box.size().x + b.box.size().x) / 2;
  const double distance = a.box.center().distance_to(b.box.center());
  if (!pair.has_entered()) return distance > radii;
  return pair.steady && distance < radii - 2 * (margin_for(a.box) + margin_for(b.box));
}

}  // namespace

template <class Visit>
void Pairs::each_end(const Entry& entry, Visit visit) const {
  for (Pair::Id end = entry.first_pair_end; end != Pair::none;
       end = (*this)[end / 2].next_end[end % 2]) {
    visit(end / 2, end % 2);
  }
}

const std::vector<Pairs::Due>& Pairs::take_due(Index& index, Search& search) {
  added_ = 0;
  follow_entries(index.changes(), search);
  follow_spaces(index.changes(), search);
  taken_.clear();
  for (const Pair::Id id : due_) {
    Pair& pair = (*this)[id];
    pair.due = false;
    if (!pair.used()) continue;
    const Range now = range(id);
    if (now == Range::boxes_touch || pair.has_entered()) {
      taken_.push_back({id, now == Range::boxes_touch});
    } else if (now == Range::far) {
      remove(id);
    }
  }
  due_.clear();
  return taken_;
}

void Pairs::follow_entries(Index::Changes& changes, Search& search) {
  // When most have moved, one pass in order is faster than a walk of each one's list.
  const bool scan = changes.flatness || changes.entries.items().size() * 4 > pairs_.size();
  for (Pair::Id id = 0; scan && id < static_cast<Pair::Id>(pairs_.size()); ++id) {
    const Pair& later = pairs_[std::min<std::size_t>(id + 12, pairs_.size() - 1)];
    for (const Entry* entry : later.entries) prefetch(entry, sizeof(Entry));
    const Pair& pair = (*this)[id];
    if (!pair.used()) continue;
    const bool shifted = pair.entries[0]->shifted || pair.entries[1]->shifted;
    if (changes.flatness || (shifted && !is_unchanged_by_bounds(pair))) make_due(id);
  }
  changes.flatness = false;

  // The list is emptied last, so that the search resumes in the next frame if the limit on new
  // pairs throws.
  queries_.clear();
  for (Entry* entry : changes.entries.items()) {
    if (entry->needs_pair_search) queries_.push_back(entry);
    if (scan) continue;
    each_end(*entry, [&](Pair::Id id, int /*side*/) {
      if (!is_unchanged_by_bounds((*this)[id])) make_due(id);
    });
  }
  for (std::span<Entry*> rest = queries_; !rest.empty();) {
    const std::span<Entry*> some = rest.first(std::min(queries_per_batch, rest.size()));
    search.around(some, [&](Entry& query, Entry& other) { add(query, other); });
    for (Entry* query : some) query->needs_pair_search = false;
    rest = rest.subspan(some.size());
  }
  while (!changes.entries.empty()) changes.entries.take();
}

void Pairs::follow_spaces(Index::Changes& changes, Search& search) {
  for (const Space* space : changes.spaces.items()) {
    changes.mark_moved_inside(space->home);
    search.across(*space, [&](Entry& inside, Entry& outside) { add(inside, outside); });
  }
  while (!changes.has_moved_inside.empty()) {
    for (const Pair::Id id : changes.has_moved_inside.take().crossing) {
      const Pair& pair = (*this)[id];
      if (!pair.due && moved_apart_or_together(pair)) make_due(id);
    }
  }
  while (!changes.spaces.empty()) changes.spaces.take();
}

// Classifies how near the two are, and moves the pair to the `crossing` list of the space that now
// holds both.
Pairs::Range Pairs::range(Pair::Id id) {
  const Pair& pair = (*this)[id];
  const Entry& a = *pair.entries[0];
  const Entry& b = *pair.entries[1];
  const bool both_active = a.home != nullptr && b.home != nullptr;
  if (!both_active || a.home == b.home) {
    if (pair.crossing_in != nullptr) file_under(id, nullptr);
    if (!both_active || !a.fat_bounds.touches(b.fat_bounds)) return Range::far;
    return a.box.touches(b.box) ? Range::boxes_touch : Range::near;
  }
  std::array<Affine, 2> matrices;
  file_under(id, climb(pair, [&](int side, const Space& space) {
               matrices[side] = space.placement * matrices[side];
             }));
  if (a.box.mapped(matrices[0]).touches(b.box.mapped(matrices[1]))) return Range::boxes_touch;
  const bool near = a.fat_bounds.mapped(matrices[0]).touches(b.fat_bounds.mapped(matrices[1]));
  return near ? Range::near : Range::far;
}

void Pairs::file_under(Pair::Id id, Space* space) {
  Pair& pair = (*this)[id];
  if (space == pair.crossing_in) return;
  if (pair.crossing_in != nullptr) {
    std::vector<Pair::Id>& list = pair.crossing_in->crossing;
    list[pair.crossing_slot] = list.back();
    (*this)[list.back()].crossing_slot = pair.crossing_slot;
    list.pop_back();
  }
  pair.crossing_in = space;
  if (space == nullptr) return;
  pair.crossing_slot = static_cast<std::uint32_t>(space->crossing.size());
  space->crossing.push_back(id);
}

// An id stays in the list of those due even if its pair is removed, and serves the next to use it.
void Pairs::make_due(Pair::Id id) {
  if ((*this)[id].due) return;
  (*this)[id].due = true;
  due_.push_back(id);
}

void Pairs::make_due(const Area& area) {
  each_end(area.entry, [&](Pair::Id id, int /*side*/) { make_due(id); });
}

std::size_t Pairs::bucket_index(const std::array<Entry*, 2>& entries) const {
  const auto address = [&](int side) -> std::uint64_t {
    return reinterpret_cast<std::uintptr_t>(entries[side]);
  };
  const std::uint64_t mixed = (address(0) * 0x9E3779B97F4A7C15U + address(1)) * 0xD6E8FEB86659FD93U;
  return static_cast<std::size_t>(mixed >> 32U) & (buckets_.size() - 1);
}

void Pairs::grow_buckets() {
  buckets_.assign(buckets_.size() * 2, Pair::none);
  for (Pair::Id id = 0; id < static_cast<Pair::Id>(pairs_.size()); ++id) {
    Pair& pair = (*this)[id];
    if (pair.used()) pair.next_in_bucket = std::exchange(bucket_of(pair.entries), id);
  }
}

void Pairs::add(Entry& one, Entry& other) {
  std::array entries{&one, &other};
  if (std::less<>()(entries[1], entries[0])) std::swap(entries[0], entries[1]);
  if (count_ * 2 > buckets_.size()) grow_buckets();
  Pair::Id& bucket = bucket_of(entries);
  for (Pair::Id id = bucket; id != Pair::none; id = (*this)[id].next_in_bucket) {
    if ((*this)[id].entries[0] == entries[0] && (*this)[id].entries[1] == entries[1]) return;
  }
  if ((one.has_ignore_tags || other.has_ignore_tags) &&
      static_cast<Area&>(*one.member).ignores(static_cast<Area&>(*other.member))) {
    return;
  }

  if (++added_ > max_new_pairs) {
    fail(Fault::range, "too many areas that listen for each other are in one place: the limit is ",
         max_new_pairs,
         " new pairs in a frame. Listen for a tag, or disable areas that are not in use");
  }
  if (unused_ == Pair::none) {
    unused_ = static_cast<Pair::Id>(pairs_.size());
    pairs_.emplace_back();
  }
  const Pair::Id id = unused_;
  Pair& pair = (*this)[id];
  unused_ = pair.next_in_bucket;
  pair.entries = entries;
  pair.entered = {};
  pair.next_in_bucket = std::exchange(bucket, id);
  for (const int side : {0, 1}) {
    const Pair::Id end = id * 2 + side;
    const Pair::Id next = std::exchange(entries[side]->first_pair_end, end);
    pair.next_end[side] = next;
    pair.previous_end[side] = Pair::none;
    if (next != Pair::none) (*this)[next / 2].previous_end[next % 2] = end;
  }
  ++count_;
  make_due(id);
}

void Pairs::remove(Pair::Id id) {
  file_under(id, nullptr);
  Pair& pair = (*this)[id];
  for (const int side : {0, 1}) {
    const Pair::Id previous = pair.previous_end[side];
    const Pair::Id next = pair.next_end[side];
    (previous != Pair::none ? (*this)[previous / 2].next_end[previous % 2]
                            : pair.entries[side]->first_pair_end) = next;
    if (next != Pair::none) (*this)[next / 2].previous_end[next % 2] = previous;
  }
  Pair::Id* link = &bucket_of(pair.entries);
  while (*link != id) link = &(*this)[*link].next_in_bucket;
  *link = pair.next_in_bucket;

  pair.entries = {};
  pair.next_in_bucket = std::exchange(unused_, id);
  --count_;
}

void Pairs::remove_all(Area& area) {
  while (area.entry.first_pair_end != Pair::none) remove(area.entry.first_pair_end / 2);
}

void Pairs::forget_entries(const Area& area) {
  each_end(area.entry, [&](Pair::Id id, int side) { (*this)[id].entered[side] = 0; });
}

void Pairs::each_entered(const Area& area, FunctionRef<void(Area&)> visit) const {
  each_end(area.entry, [&](Pair::Id id, int side) {
    if ((*this)[id].entered[side] != 0) visit((*this)[id].area(1 - side));
  });
}

}  // namespace gmr::physics
