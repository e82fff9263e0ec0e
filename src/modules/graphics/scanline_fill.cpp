#include "modules/graphics/scanline_fill.hpp"

#include <algorithm>

namespace gmr {
namespace {

// The coverage of a whole pixel by one row of samples.
constexpr int whole = 256;

}  // namespace

void ScanlineFill::add(std::span<const Vec2> outline) {
  constexpr double farthest = 1e18;
  double area = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (!(std::abs(outline[i].x) < farthest && std::abs(outline[i].y) < farthest)) return;
    area += (outline[i] - outline[0]).cross(outline[(i + 1) % outline.size()] - outline[0]);
  }
  const double rows = graphics_.target_size().y * samples();
  const auto row_at = [&](double y) {
    return static_cast<int>(std::clamp(std::ceil(y * samples() - 0.5), 0.0, rows));
  };
  for (std::size_t i = 0; i < outline.size(); ++i) {
    Vec2 top = outline[i];
    Vec2 bottom = outline[(i + 1) % outline.size()];
    const bool descends = top.y < bottom.y;
    if (!descends) std::swap(top, bottom);
    const int first = row_at(top.y);
    const int end = row_at(bottom.y);
    if (first == end) continue;
    edges_.push_back({top, (bottom.x - top.x) / (bottom.y - top.y), first, end,
                      descends == (area > 0) ? 1 : -1});
  }
}

void ScanlineFill::draw(const Order& order, Color color) {
  if (edges_.empty()) return;
  std::sort(edges_.begin(), edges_.end(),
            [](const Edge& a, const Edge& b) { return a.first_row < b.first_row; });
  auto next = edges_.begin();
  for (int y = next->first_row / samples();
       next != edges_.end() || !active_.empty() || !open_spans_.empty(); ++y) {
    for (int row = y * samples(); row < (y + 1) * samples(); ++row) {
      std::erase_if(active_, [row](const Edge& edge) { return edge.end_row <= row; });
      for (; next != edges_.end() && next->first_row <= row; ++next) active_.push_back(*next);
      sample_row(row);
    }
    end_pixel_row(y, order, color);
  }
  edges_.clear();
}

void ScanlineFill::sample_row(int row) {
  const double y = (row + 0.5) / samples();
  for (Edge& edge : active_) edge.x = edge.top.x + (y - edge.top.y) * edge.slope;
  const auto by_x = [](const Edge& a, const Edge& b) { return a.x < b.x; };
  // The order of the row before is nearly right, so each edge has only a little way to move.
  for (auto edge = active_.begin(); edge != active_.end(); ++edge) {
    if (edge == active_.begin() || !by_x(*edge, edge[-1])) continue;
    std::rotate(std::upper_bound(active_.begin(), edge, *edge, by_x), edge, edge + 1);
  }
  int winding = 0;
  bool inside = false;
  for (const Edge& edge : active_) {
    winding += edge.winding;
    const bool now = rule_ == Rule::any ? winding != 0 : winding % 2 != 0;
    if (now != inside) add_step(edge.x, now ? 1 : -1);
    inside = now;
  }
}

void ScanlineFill::add_step(double x, int sign) {
  x = std::clamp(x, 0.0, graphics_.target_size().x);
  if (!graphics_.antialias) {
    return steps_.push_back({static_cast<int>(std::ceil(x - 0.5)), sign * whole});
  }
  const int fine = static_cast<int>(x * whole);
  steps_.push_back({fine / whole, sign * (whole - fine % whole)});
  if (fine % whole != 0) steps_.push_back({fine / whole + 1, sign * (fine % whole)});
}

void ScanlineFill::end_pixel_row(int y, const Order& order, Color color) {
  std::sort(steps_.begin(), steps_.end(), [](Step a, Step b) { return a.x < b.x; });
  row_spans_.clear();
  int coverage = 0;
  for (std::size_t i = 0; i + 1 < steps_.size(); ++i) {
    coverage += steps_[i].amount;
    const Span span{steps_[i].x, steps_[i + 1].x, coverage, y};
    if (span.left == span.right || coverage == 0) continue;
    Span* last = row_spans_.empty() ? nullptr : &row_spans_.back();
    if (last != nullptr && last->right == span.left && last->coverage == coverage) {
      last->right = span.right;
    } else {
      row_spans_.push_back(span);
    }
  }
  steps_.clear();

  // A span is drawn once a row fails to repeat it.
  auto below = row_spans_.begin();
  for (const Span& span : open_spans_) {
    while (below != row_spans_.end() && below->left < span.left) ++below;
    if (below != row_spans_.end() && below->left == span.left && below->right == span.right &&
        below->coverage == span.coverage) {
      below->top = span.top;
      continue;
    }
    const Vec2 from = Size{span.left, span.top}.vec();
    const Vec2 to = Size{span.right, y}.vec();
    const double share = static_cast<double>(span.coverage) / (whole * samples());
    graphics_.add_quad(order, {}, {from, Vec2{to.x, from.y}, to, Vec2{from.x, to.y}}, {},
                       color.faded(share).premultiplied());
  }
  open_spans_.swap(row_spans_);
}

}  // namespace gmr
