#include "modules/graphics/trapezoids.hpp"

#include <algorithm>
#include <numeric>

namespace gmr {
namespace {

// The sweep goes down, and along a level from left to right, so no edge is level to it.
bool comes_before(Vec2 a, Vec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

struct Edge {
  Vec2 top;
  Vec2 bottom;
  double open_since = 0;  // of the trapezoid on its right

  // Positive on its right.
  double side_of(Vec2 point) const { return (point - top).cross(bottom - top); }
  Vec2 at(double y) const {
    if (y == bottom.y) return bottom;
    return {top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y)), y};
  }
};

// Whether `left` stays on the left until one of them ends. They may end at one point.
bool stay_apart(const Edge& left, const Edge& right) {
  if (left.bottom == right.bottom) return true;
  return comes_before(left.bottom, right.bottom) ? right.side_of(left.bottom) < 0
                                                 : left.side_of(right.bottom) > 0;
}

class Sweep {
 public:
  // Takes the corners in the order of the sweep. False if the outline meets itself.
  bool pass(Vec2 corner, Vec2 a, Vec2 b) {
    const std::size_t ending =
        (comes_before(a, corner) ? 1 : 0) + (comes_before(b, corner) ? 1 : 0);
    const auto is_left = [&](const Edge& edge) { return edge.side_of(corner) > 0; };
    const auto place = std::partition_point(active_.begin(), active_.end(), is_left);
    const auto first = static_cast<std::size_t>(place - active_.begin());
    for (std::size_t i = first; i < first + ending; ++i) {
      if (i >= active_.size() || active_[i].bottom != corner) return false;
    }
    // The polygon lies between each edge at an even place and the next.
    const std::size_t pair = first - first % 2;
    for (std::size_t i = pair; i < first + ending; i += 2) close(i, corner.y);

    auto next = active_.erase(place, place + static_cast<std::ptrdiff_t>(ending));
    if (Edge{corner, a}.side_of(b) > 0) std::swap(a, b);
    for (const Vec2 end : {a, b}) {
      if (comes_before(corner, end)) next = active_.insert(next, {corner, end, corner.y});
    }
    const std::size_t last = std::min(first + 3 - ending, active_.size());
    for (std::size_t i = std::max<std::size_t>(first, 1); i < last; ++i) {
      if (!stay_apart(active_[i - 1], active_[i])) return false;
    }
    return true;
  }

  std::vector<Trapezoid> pieces;

 private:
  void close(std::size_t pair, double y) {
    Edge& left = active_[pair];
    const Edge& right = active_[pair + 1];
    const double top = left.open_since;
    if (top < y) pieces.push_back({left.at(top), right.at(top), right.at(y), left.at(y)});
    left.open_since = y;
  }

  std::vector<Edge> active_;  // from left to right
};

}  // namespace

std::optional<std::vector<Trapezoid>> cut_into_trapezoids(std::span<const Vec2> points) {
  std::vector<Vec2> corners(points.begin(), points.end());
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  const std::size_t count = corners.size();
  if (count < 3) return std::nullopt;
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return comes_before(corners[a], corners[b]); });

  Sweep sweep;
  for (std::size_t turn = 0; turn < count; ++turn) {
    const std::size_t i = order[turn];
    if (turn > 0 && corners[i] == corners[order[turn - 1]]) return std::nullopt;
    if (!sweep.pass(corners[i], corners[(i + count - 1) % count], corners[(i + 1) % count])) {
      return std::nullopt;
    }
  }
  return std::move(sweep.pieces);
}

}  // namespace gmr
