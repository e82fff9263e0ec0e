#include "modules/text/text_layout.hpp"

#include "base/error.hpp"

namespace gmr {

void TextLayout::check_length(std::size_t bytes) {
  if (bytes > most_bytes) {
    fail(Fault::range, "the text is longer than the limit of ", most_bytes >> 20, " MB");
  }
}

std::size_t TextLayout::index_of(std::size_t offset) const {
  const auto found = std::partition_point(clusters_.begin(), clusters_.end() - 1,
                                          [&](const Cluster& c) { return c.offset < offset; });
  return static_cast<std::size_t>(found - clusters_.begin());
}

std::size_t TextLayout::line_of(std::size_t index) const {
  const auto next = std::partition_point(lines_.begin(), lines_.end(),
                                         [&](const Line& line) { return line.first <= index; });
  return static_cast<std::size_t>(next - lines_.begin()) - 1;
}

std::size_t TextLayout::after(std::size_t line) const {
  return line + 1 < lines_.size() ? lines_[line + 1].first : clusters_.size();
}

Rect TextLayout::caret(std::size_t index) const {
  const Rect& box = lines_[line_of(index)].box;
  return {box.x + cluster(index).leading_edge(), box.y, 0, box.h};
}

std::size_t TextLayout::index_at(Vec2 point) const {
  // The gap between two lines is shared between them.
  const auto found = std::partition_point(lines_.begin(), lines_.end() - 1, [&](const Line& line) {
    return (line.box.bottom() + (&line + 1)->box.y) / 2 <= point.y;
  });
  const Line& line = *found;
  const std::size_t next = after(static_cast<std::size_t>(found - lines_.begin()));
  const double x = std::clamp(point.x - line.box.x, 0.0, std::max(0.0, line.box.w));

  std::size_t nearest = line.first;
  double least = HUGE_VAL;
  for (std::size_t index = line.first; index <= line.end; ++index) {
    // A line that wraps with no space has no cluster of its own after its last.
    const double edge =
        index < next ? clusters_[index].leading_edge() : clusters_[index - 1].trailing_edge();
    if (std::abs(edge - x) < least) {
      least = std::abs(edge - x);
      nearest = index;
    }
  }
  return nearest;
}

std::vector<Rect> TextLayout::selection(std::size_t first, std::size_t end) const {
  end = std::min(end, length());
  std::vector<Rect> rects;
  std::vector<Cluster> parts;
  for (std::size_t line = line_of(first); first < end; first = after(line++)) {
    parts.assign(&clusters_[first], &clusters_[std::min(end, after(line))]);
    std::erase_if(parts, [](const Cluster& part) { return !(part.width > 0); });
    std::sort(parts.begin(), parts.end(),
              [](const Cluster& a, const Cluster& b) { return a.left < b.left; });
    const Rect& box = lines_[line].box;
    const std::size_t earlier = rects.size();
    for (const Cluster& part : parts) {
      const double left = box.x + part.left;
      if (rects.size() == earlier || left > rects.back().right() + box.h * 1e-6) {
        rects.push_back({left, box.y, 0, box.h});
      }
      rects.back().w = left + part.width - rects.back().x;
    }
  }
  return rects;
}

std::string_view TextLayout::string_of(const Line& line) const {
  const std::size_t first = offset_of(line.first);
  return std::string_view(string_).substr(first, offset_of(line.end) - first);
}

std::size_t TextLayout::bytes() const {
  return sizeof(TextLayout) + string_.capacity() + clusters_.capacity() * sizeof(Cluster) +
         lines_.capacity() * sizeof(Line) + runs_.capacity() * sizeof(Run) +
         glyphs_.capacity() * sizeof(Glyph);
}

}  // namespace gmr
