#include "geometry/depenetration.hpp"

#include <algorithm>
#include <array>

namespace gmr::geometry {
namespace {

constexpr std::array<Vec2, 4> compass{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};
constexpr int max_tries = 96;
constexpr int max_strides = 20'000;
// Two large tilemaps can overlap in millions of places.
constexpr long max_pairs = 1'000'000;
// Of a shape with more sides than this, only some are tried.
constexpr std::size_t max_sides = 16;

}  // namespace

void Depenetration::consider(const Convex& a, Vec2 shift, const Convex& b) {
  ++pairs_considered_;
  if (!(gap_between(a, shift + move_, b).distance < deepest_)) return;
  const Gap least = least_overlap(a, shift + move_, b);
  if (!(least.distance < deepest_)) return;
  deepest_ = least.distance;
  sides_.clear();
  const auto add = [&](Vec2 normal) {
    const bool is_new = std::none_of(sides_.begin(), sides_.end(), [&](const Side& side) {
      return side.normal.dot(normal) > 1 - 1e-12;
    });
    if (is_new && normal != Vec2{}) {
      sides_.push_back({normal, -gap_along(a, shift, b, normal).distance});
    }
  };
  const auto add_sides = [&](std::span<const Vec2> points, double sign) {
    for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / (max_sides + 1)) {
      const Vec2 edge = points[(i + 1) % points.size()] - points[i];
      add((edge.perpendicular() * sign + Vec2{}).normalized());
    }
  };
  add(least.normal);
  add_sides(b.points, -1);
  add_sides(a.points, 1);
  if (a.points.size() < 3 && b.points.size() < 3)
    std::for_each(compass.begin(), compass.end(), add);
}

bool Depenetration::blocked(Vec2 move, const OverlapQuery& query_overlaps) {
  move_ = move;
  deepest_ = -tolerance_;
  sides_.clear();
  query_overlaps(move);
  return !sides_.empty();
}

// The earlier move was the shortest and is not beyond the new side, so the next lies on that side.
void Depenetration::choose(const Side& side, int earlier) {
  const Vec2 foot = side.normal * side.distance;
  const Vec2 along = side.normal.perpendicular();
  double low = -infinity;
  double high = infinity;
  for (int i = earlier; i > 0; i = choices_[i].earlier) {
    const Side& kept = choices_[i].side;
    const double rate = kept.normal.dot(along);
    const double lack = kept.distance - kept.normal.dot(foot);
    if (std::abs(rate) < 1e-9) {
      if (lack > tolerance_) return;
    } else if (rate > 0) {
      low = std::max(low, lack / rate);
    } else {
      high = std::min(high, lack / rate);
    }
  }
  if (!(low <= high + tolerance_)) return;
  const Vec2 move = foot + along * std::max(low, std::min(high, 0.0));
  // Among tiles, the same choices are reached in many orders.
  const bool known = std::any_of(choices_.begin(), choices_.end(), [&](const Choice& choice) {
    return (choice.move - move).length_squared() <= tolerance_ * tolerance_;
  });
  if (!known && move.finite()) choices_.push_back({move, side, earlier, false});
}

std::optional<Vec2> Depenetration::find(double tolerance, OverlapQuery query_overlaps) {
  tolerance_ = tolerance;
  pairs_considered_ = 0;
  choices_.assign(1, Choice{});
  for (int tries = 0; tries < max_tries && pairs_considered_ < max_pairs / 2; ++tries) {
    int nearest = -1;
    double least = infinity;
    for (int i = 0; i < static_cast<int>(choices_.size()); ++i) {
      // Of equal moves, the one that goes up wins.
      const Vec2 move = choices_[i].move;
      const double cost = move.length_squared() * (move.y < 0 ? 1 - 1e-9 : 1);
      if (!choices_[i].tried && cost < least) {
        nearest = i;
        least = cost;
      }
    }
    if (nearest < 0) break;
    choices_[nearest].tried = true;
    if (!blocked(choices_[nearest].move, query_overlaps)) return choices_[nearest].move;
    for (const Side& side : sides_) choose(side, nearest);
  }
  return march(query_overlaps);
}

// From deep inside, the choices are too many. This takes the shortest of four straight ways.
std::optional<Vec2> Depenetration::march(const OverlapQuery& query_overlaps) {
  std::array<double, compass.size()> gone{};
  for (int strides = 0; strides < max_strides && pairs_considered_ < max_pairs; ++strides) {
    const auto i =
        static_cast<std::size_t>(std::min_element(gone.begin(), gone.end()) - gone.begin());
    if (gone[i] == infinity) break;
    if (!blocked(compass[i] * gone[i], query_overlaps)) return compass[i] * gone[i];
    double clear = infinity;
    for (const Side& side : sides_) {
      const double rate = side.normal.dot(compass[i]);
      if (rate > 1e-9) clear = std::min(clear, side.distance / rate);
    }
    gone[i] = clear > gone[i] ? clear : infinity;
  }
  return std::nullopt;
}

}  // namespace gmr::geometry
