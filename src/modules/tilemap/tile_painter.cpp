#include "modules/tilemap/tile_painter.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "modules/transform/transform.hpp"

namespace gmr {
namespace {

// Cells that are drawn smaller than this many pixels are sampled, as an image's pixels would be.
constexpr double smallest_cell = 0.75;

struct Interval {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  // Keeps the x for which the stretch from `start` to `end`, moved by x * step, meets the view.
  void keep_visible(double start, double end, double step, double view_start, double view_end) {
    if (step == 0) {
      if (end <= view_start || start >= view_end) high = low = 0;
      return;
    }
    const double a = (view_start - end) / step;
    const double b = (view_end - start) / step;
    low = std::max(low, std::min(a, b));
    high = std::min(high, std::max(a, b));
  }
};

int stride_for(double pixels_in_cell, int cells) {
  if (pixels_in_cell >= smallest_cell) return 1;
  return static_cast<int>(std::min<double>(std::ceil(smallest_cell / pixels_in_cell), cells));
}

}  // namespace

struct TilePainter::Job {
  const Tilemap& map;
  Placement placement;
  CellRange cells;
  Color tint;
  CellPosition stride;
  Affine to_world;

  // The placement of a tile that stands at `foot`.
  Placement sorted(const Stamp& stamp, Vec2 foot) const {
    Placement placed = placement;
    placed.order.z += to_world.point(foot + Vec2{0, stamp.sort_offset}).y;
    return placed;
  }
};

Affine TilePainter::pixels_to_world(const Transform& transform) const {
  const double scale = graphics_.image_scale();
  return transform.world_matrix() * Affine::scaling({scale, scale}) *
         Affine::translation(-transform.origin() * graphics_.pixels_per_unit());
}

void TilePainter::draw(const Tilemap& map, const Placement& placement, const Affine& to_world,
                       const CellRange& cells, Color tint) {
  graphics_.check_drawn_size(map, "tilemap");
  if (map.art() == nullptr) return;
  const Vec2 size = map.cell_size();
  Placement shifted = placement * Affine::translation(map.offset());
  if (const Texture* sheet = map.art()->first_texture()) {
    shifted =
        graphics_.on_grid(shifted, {0, 0, size.x, size.y}, graphics_.sampler_for(*sheet).filter);
  }
  const std::optional<Rect> seen = graphics_.visible_rect(shifted);
  const std::optional<Rect> target = graphics_.visible_rect({});
  if (!seen || !target) return;

  // What any tile may cover, in pixels from its cell's corner.
  const Rect& art = map.art()->reach();
  const double spare = map.stack_reach();
  const Rect reach{art.x - spare, art.y + size.y - spare, art.w + 2 * spare, art.h + 2 * spare};

  const Affine& m = shifted.to_pixels;
  const Vec2 across = m.x * size.x;
  const Job job{
      map,
      shifted,
      cells.within(map.range()),
      tint.premultiplied(),
      {stride_for(across.length(), map.columns()), stride_for(m.y.length() * size.y, map.rows())},
      to_world * Affine::translation(map.offset())};
  const Rect largest = m.bounds(reach);
  if (job.cells.empty() || !graphics_.visible({target->x, target->y, largest.w, largest.h})) return;
  ++draws_;
  if (!map.layout().orthogonal()) {
    // Turned hexagons reach further, and the cells of a map that staggers may be a pixel smaller.
    const double more = map.layout().hexagonal() ? (reach.w + reach.h) / 2 : 1;
    draw_slanted(job, {seen->x - reach.right() - more, seen->y - reach.bottom() - more,
                       seen->w + reach.w + 2 * more, seen->h + reach.h + 2 * more});
    return;
  }
  // A cell at the very end of these intervals only touches the view, so they are narrowed by one.
  const CellRange rows = job.cells.overlapping(
      {0, (seen->y - reach.bottom()) / size.y + 1, 1, (seen->h + reach.h) / size.y - 1});

  stacked_.clear();
  const int top = rows.top - (rows.top - job.cells.top) % job.stride.y;
  const int count = (rows.bottom - top + job.stride.y - 1) / job.stride.y;
  for (int i = 0; i < count; ++i) {
    const int y = top + (map.grid().from_bottom ? count - 1 - i : i) * job.stride.y;
    const Rect first =
        m.bounds({reach.x, reach.y + y * size.y, reach.w, reach.h + (job.stride.y - 1) * size.y});
    Interval xs;
    xs.keep_visible(first.x, first.right(), across.x, target->x, target->right());
    xs.keep_visible(first.y, first.bottom(), across.y, target->y, target->bottom());
    xs.low = std::max(xs.low, -1.0);
    xs.high = std::min<double>(xs.high, map.columns());
    const CellRange row = job.cells.overlapping({xs.low + 1, 0, xs.high - xs.low - 1, 1});
    if (row.left < row.right) draw_row(job, y, row.left, row.right);
  }
  draw_stacked(job);
}

[[gnu::flatten]] void TilePainter::draw_row(const Job& job, int y, int left, int right) {
  const Tilemap& map = job.map;
  const auto stacked = map.stacked(y, left, right);
  stacked_.insert(stacked_.end(), stacked.begin(), stacked.end());
  if (!map.grid().cells_drawn) return;

  const Vec2 size = map.cell_size();
  const int stride = job.stride.x;
  left -= (left - job.cells.left) % stride;
  const int count = (right - left + stride - 1) / stride;
  const bool from_right = map.grid().from_right;
  const double extra_height = (std::min(job.stride.y, job.cells.bottom - y) - 1) * size.y;
  for (int i = 0; i < count; ++i) {
    const int x = left + (from_right ? count - 1 - i : i) * stride;
    const Cell cell = map.cell(x, y);
    if (cell.empty() || (!stacked.empty() && !map.stacked(y, x, x + 1).empty())) continue;
    const Stamp& stamp = stamp_for(job, cell);
    if (!stamp.shown) continue;
    const double extra_width = (std::min(stride, job.cells.right - x) - 1) * size.x;
    const Rect rect{stamp.rect.x + x * size.x, stamp.rect.y + y * size.y,
                    stamp.rect.w + extra_width, stamp.rect.h + extra_height};
    if (map.y_sort()) [[unlikely]] {
      add(job.sorted(stamp, {(x + 0.5) * size.x, (y + 1) * size.y}), stamp, rect, job.tint);
    } else {
      add(job.placement, stamp, rect, job.tint);
    }
  }
}

// Draws the cells whose corners may be in `corners`, in lines from the top of the map down.
void TilePainter::draw_slanted(const Job& job, const Rect& corners) {
  const CellLayout& layout = job.map.layout();
  const Affine& grid = layout.cells_to_pixels();
  const int stride = std::max(job.stride.x, job.stride.y);
  const auto from = [&](int start) { return start + (stride - start % stride) % stride; };
  if (layout.staggers()) {
    const CellRange cells =
        job.cells.overlapping({corners.x / grid.x.x - 0.5, corners.y / grid.y.y - 0.5,
                               corners.w / grid.x.x + 1.5, corners.h / grid.y.y + 1.5});
    for (int y = from(cells.top); y < cells.bottom; y += stride) {
      for (const bool shifted : {false, true}) {
        for (int x = from(cells.left); x < cells.right; x += stride) {
          if (layout.shifted({x, y}) == shifted) draw_slanted_cell(job, {x, y}, stride);
        }
      }
    }
    return;
  }
  // A line of an isometric map has one x + y, and x - y runs along it.
  const CellRange& cells = job.cells;
  const CellRange lines = CellRange{cells.left - cells.bottom, cells.left + cells.top,
                                    cells.right - cells.top, cells.right + cells.bottom}
                              .overlapping({corners.x / grid.x.x, corners.y / grid.x.y,
                                            corners.w / grid.x.x + 1, corners.h / grid.x.y + 1});
  for (int sum = from(lines.top); sum < lines.bottom; sum += stride) {
    const int left = std::max({cells.left, sum - cells.bottom + 1, (sum + lines.left) / 2});
    const int right = std::min({cells.right, sum - cells.top + 1, (sum + lines.right) / 2 + 1});
    for (int x = from(left); x < right; x += stride) draw_slanted_cell(job, {x, sum - x}, stride);
  }
}

void TilePainter::draw_slanted_cell(const Job& job, CellPosition at, double scale) {
  const Cell cell = job.map.cell(at.x, at.y);
  if (cell.empty()) return;
  const CellLayout& layout = job.map.layout();
  const bool turned = layout.hexagonal() && cell.sixths() != 0;
  const Stamp& stamp =
      stamp_for(job, turned ? Cell(cell.index(), cell.flips() & ~Cell::flip_diagonal) : cell);
  if (!stamp.shown) return;
  const Vec2 corner = layout.corner(at) - job.map.offset();
  Placement placement =
      job.map.y_sort() ? job.sorted(stamp, corner + layout.box_size() / 2) : job.placement;
  const Rect rect{corner.x + stamp.rect.x, corner.y + stamp.rect.y, stamp.rect.w * scale,
                  stamp.rect.h * scale};
  if (turned) {
    placement = placement * Affine::placing(rect.center(), Vec2::from_angle(60.0 * cell.sixths())) *
                Affine::translation(-rect.center());
  }
  add(placement, stamp, rect, job.tint);
}

void TilePainter::draw_stacked(const Job& job) {
  std::sort(stacked_.begin(), stacked_.end());
  const Vec2 size = job.map.cell_size();
  for (const StackedTile* tile : stacked_) {
    const Stamp& stamp = stamp_for(job, tile->cell);
    if (!stamp.shown) continue;
    const Vec2 corner = Vec2{tile->position.x * size.x, tile->position.y * size.y} + tile->offset +
                        stamp.rect.position();
    const Vec2 foot{(tile->position.x + 0.5) * size.x, (tile->position.y + 1) * size.y};
    add(job.map.y_sort() ? job.sorted(stamp, foot) : job.placement, stamp,
        {corner.x, corner.y, stamp.rect.w, stamp.rect.h},
        job.tint * white.faded(tile->alpha).premultiplied());
  }
}

void TilePainter::draw(const TileArt& art, Cell cell, const Placement& placement, const Rect& rect,
                       Color tint) {
  const TileFrame frame{rect.size(), rect.position()};
  // A diagonal flip turns the picture about its bottom left corner.
  const Rect covered = frame.placement(cell.flips(), rect.h).bounds({0, 0, 1, 1});
  if (!graphics_.visible(placement.to_pixels.bounds(covered))) return;
  const Stamp stamp = make_stamp(art, cell, placement.to_pixels, &frame, rect.h);
  if (stamp.shown) add(placement, stamp, stamp.rect, tint.premultiplied());
}

const TilePainter::Stamp& TilePainter::stamp_for(const Job& job, Cell cell) {
  Stamp& stamp = stamps_[(static_cast<unsigned>(cell.index()) + cell.flips() * 37) % 256];
  if (stamp.draw != draws_ || stamp.cell != cell) [[unlikely]] {
    stamp = make_stamp(*job.map.art(), cell, job.placement.to_pixels, nullptr,
                       job.map.layout().box_size().y);
    if (job.map.y_sort()) stamp.sort_offset = job.map.sort_offset(cell.index());
  }
  return stamp;
}

[[gnu::noinline]] TilePainter::Stamp TilePainter::make_stamp(const TileArt& art, Cell cell,
                                                             const Affine& to_pixels,
                                                             const TileFrame* frame,
                                                             double cell_height) {
  Stamp stamp;
  stamp.cell = cell;
  stamp.draw = draws_;
  const std::optional<TilePicture> picture = art.picture(cell.index(), clock_.elapsed());
  if (!picture) {
    if (!warned_) log_.warn_once(text("tile ", cell.index(), " is outside its tilemap's sheet"));
    warned_ = true;
    return stamp;
  }
  stamp.shown = true;
  stamp.sampler = graphics_.sampler_for(*picture->texture);
  const Affine placed =
      (frame != nullptr ? *frame : picture->frame).placement(cell.flips(), cell_height) *
      Affine::scaling(picture->share);
  stamp.rect = placed.bounds({0, 0, 1, 1});

  const Affine texels =
      to_pixels * placed * Affine::scaling({1 / picture->source.w, 1 / picture->source.h});
  const UvRect uv = uv_within(*picture->texture, picture->source, stamp.sampler.filter, texels);
  const Affine flip = flip_matrix(cell.flips());
  for (const Vec2 source : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
    const Vec2 to = flip.point(source);
    const auto corner = static_cast<std::size_t>(to.y == 0 ? to.x : 3 - to.x);
    stamp.u[corner] = source.x == 0 ? uv.left : uv.right;
    stamp.v[corner] = source.y == 0 ? uv.top : uv.bottom;
  }
  return stamp;
}

void TilePainter::add(const Placement& placement, const Stamp& stamp, const Rect& rect,
                      Color tint) {
  const Affine& m = placement.to_pixels;
  const Vec2 top = m.origin + m.y * rect.y;
  const Vec2 bottom = m.origin + m.y * rect.bottom();
  const Vec2 left = m.x * rect.x;
  const Vec2 right = m.x * rect.right();
  const auto vertex = [&](std::size_t corner, Vec2 at) {
    return Vertex{static_cast<float>(at.x), static_cast<float>(at.y), stamp.u[corner],
                  stamp.v[corner], tint};
  };
  graphics_.list().add(placement.order, stamp.sampler,
                       {vertex(0, top + left), vertex(1, top + right), vertex(2, bottom + right),
                        vertex(3, bottom + left)});
}

}  // namespace gmr
