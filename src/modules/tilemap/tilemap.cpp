#include "modules/tilemap/tilemap.hpp"

#include <algorithm>
#include <utility>

#include "modules/tilemap/tile_art.hpp"

namespace gmr {
namespace {

using Kind = CellCollision::Kind;

bool before(CellPosition a, CellPosition b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

// Turns the unit square of a box about its middle.
Affine turn_in_box(Vec2 size, unsigned sixths) {
  if (sixths == 0) return {};
  return Affine::placing({0.5, 0.5}, {1, 0}, {1 / size.x, 1 / size.y}) *
         Affine::placing({}, Vec2::from_angle(60.0 * sixths), size) *
         Affine::translation({-0.5, -0.5});
}

}  // namespace

Tilemap::Tilemap(TileGrid grid, TileArt* art) : grid_(std::move(grid)), art_(art) {
  check_tile_size(tile_width(), tile_height());
  check_map_size(columns(), rows());
  grid_.cells.resize(static_cast<std::size_t>(columns()) * static_cast<std::size_t>(rows()));
  index_stacked();
  lay_out();
}

void Tilemap::lay_out() {
  layout_ = CellLayout(grid_.lattice, tile_width(), tile_height(), offset());
  overhang_.reset();
  if (layout_.orthogonal()) return;
  whole_cell_ = {{{layout_.outline(), false}, {layout_.outline(), true}}};
  const CellPosition plain = layout_.shifted({}) ? CellPosition{1, 1} : CellPosition{};
  box_to_cells_ = Affine::translation({-1.0 * plain.x, -1.0 * plain.y}) *
                  layout_.cells_to_pixels().inverse().value_or(Affine{}) *
                  Affine::placing(layout_.corner(plain), {1, 0}, layout_.box_size());
  overhang_ = layout_.staggers() ? Rect{0, 0, 2, 2} : Rect{0, 0, 1, 1};
}

// Widens the overhang to hold a tile's shape in each flip, turn and shift.
void Tilemap::reach_over(const TileCollider& collider) {
  Vec2 low = overhang_->position();
  Vec2 high = low + overhang_->size();
  const double shift = layout_.staggers() ? 0.5 : 0;
  for (unsigned flips = 0; flips < 8; ++flips) {
    for (const CellPolygon& polygon : collider.uncut(flips)) {
      for (const Vec2 point : polygon.points) {
        for (unsigned sixths = 0; sixths < (layout_.hexagonal() ? 4U : 1U); ++sixths) {
          const Vec2 at = box_to_cells_.point(turn_in_box(layout_.box_size(), sixths).point(point));
          low = {std::min(low.x, at.x), std::min(low.y, at.y)};
          high = {std::max(high.x, at.x + shift), std::max(high.y, at.y + shift)};
        }
      }
    }
  }
  overhang_ = {low.x, low.y, high.x - low.x, high.y - low.y};
}

Affine Tilemap::placement(int x, int y) const {
  Affine placed = box_to_cells_;
  if (layout_.shifted({x, y}))
    placed.origin += layout_.staggers_columns() ? Vec2{0, 0.5} : Vec2{0.5, 0};
  const Cell own = cell(x, y);
  if (!layout_.hexagonal() || own.sixths() == 0) return placed;
  const TileCollider* found = collider(own);
  if (found == nullptr || found->uncut(0).empty()) return placed;
  return placed * turn_in_box(layout_.box_size(), own.sixths());
}

double Tilemap::sort_offset(int index) const {
  const auto found = sort_offsets_.find(index);
  return found != sort_offsets_.end() ? found->second : 0;
}

void Tilemap::set_sort_offset(int index, double pixels) {
  if (pixels == 0) {
    sort_offsets_.erase(index);
  } else {
    sort_offsets_[index] = pixels;
  }
}

void Tilemap::assign(const Tilemap& other) {
  grid_ = TileGrid(other.grid_);  // whole or not at all, should memory run out
  index_stacked();
  lay_out();
  overhang_ = other.overhang_;
  sort_offsets_ = other.sort_offsets_;
  art_ = other.art_;
  colliders_ = other.colliders_;
  default_collider_ = other.default_collider_;
  overhangs_ = other.overhangs_;
  collision_changed();
}

void Tilemap::index_stacked() {
  stack_index_.clear();
  stack_reach_ = 0;
  for (const StackedTile& tile : grid_.stacked) {
    if (tile.cell.empty()) continue;
    stack_index_.push_back(&tile);
    stack_reach_ = std::max({stack_reach_, std::abs(tile.offset.x), std::abs(tile.offset.y)});
  }
  std::sort(stack_index_.begin(), stack_index_.end(),
            [](auto* a, auto* b) { return before(a->position, b->position); });
}

void Tilemap::fill(const CellRange& cells, Cell cell) {
  const CellRange inside = cells.within(range());
  if (inside.empty()) return;
  // A change that only shows, such as an animation by hand, spares the areas.
  const TileCollider* after = collider(cell);
  bool collides_otherwise = false;
  for (int y = inside.top; y < inside.bottom; ++y) {
    Cell* row = grid_.cells.data() + static_cast<std::ptrdiff_t>(y) * columns();
    Cell checked = cell;
    for (int x = inside.left; x < inside.right; ++x) {
      if (!collides_otherwise && row[x] != checked) {
        checked = row[x];
        collides_otherwise = after != nullptr || collider(checked) != nullptr;
      }
      row[x] = cell;
    }
  }
  if (!stack_index_.empty()) unstack(inside);
  if (collides_otherwise) collision_changed();
}

std::span<const StackedTile* const> Tilemap::stacked(int y, int left, int right) const {
  const auto first_from = [&](int x) {
    return std::lower_bound(stack_index_.begin(), stack_index_.end(), CellPosition{x, y},
                            [](auto* tile, CellPosition at) { return before(tile->position, at); });
  };
  return {first_from(left), first_from(std::max(left, right))};
}

void Tilemap::unstack(const CellRange& cells) {
  bool any = false;
  for (int y = cells.top; y < cells.bottom; ++y) {
    for (const StackedTile* tile : stacked(y, cells.left, cells.right)) {
      grid_.stacked[static_cast<std::size_t>(tile - grid_.stacked.data())].cell = {};
      any = true;
    }
  }
  if (any) std::erase_if(stack_index_, [](auto* tile) { return tile->cell.empty(); });
}

void Tilemap::define(int index, std::shared_ptr<const TileCollider> collider) {
  if (collider != nullptr && overhang_) reach_over(*collider);
  for (unsigned flips = 0; collider != nullptr && !overhang_ && flips < 8; ++flips) {
    for (const TileCollider::Part& part : collider->parts(flips)) {
      if (part.step == CellPosition{}) continue;
      if (std::find(overhangs_.begin(), overhangs_.end(), part.step) != overhangs_.end()) continue;
      overhangs_.push_back(part.step);
    }
  }
  colliders_[index] = std::move(collider);
  collision_changed();
}

void Tilemap::define_default(std::shared_ptr<const TileCollider> collider) {
  default_collider_ = std::move(collider);
  collision_changed();
}

const TileCollider* Tilemap::collider(Cell cell) const {
  if (cell.empty()) return nullptr;
  const auto found = colliders_.find(cell.index());
  return (found != colliders_.end() ? found->second : default_collider_).get();
}

bool Tilemap::solid(std::int64_t x, std::int64_t y) const {
  const TileCollider* found = collider(cell(x, y));
  return found != nullptr && found->solid();
}

bool Tilemap::collides_anywhere() const {
  Cell checked;
  return std::any_of(grid_.cells.begin(), grid_.cells.end(), [&](Cell cell) {
    return std::exchange(checked, cell) != cell && collider(cell) != nullptr;
  });
}

CellCollision Tilemap::find_collision(int x, int y) const {
  if (!overhangs_.empty()) return gather_collision(x, y);
  const Cell own = cell(x, y);
  const TileCollider* found = collider(own);
  if (found != nullptr && overhang_) {
    const auto shape =
        found->uncut(own.flips() & (layout_.hexagonal() ? ~Cell::flip_diagonal : ~0U));
    return {Kind::polygons,
            shape.empty() ? std::span(&whole_cell_[found->solid() ? 0 : 1], 1) : shape};
  }
  if (found == nullptr || found->parts(own.flips()).empty()) return {};
  const TileCollider::Part& part = found->parts(own.flips()).front();
  return {part.kind, part.polygons};
}

// Adds up the parts that this cell's tile and its neighbours have in it.
CellCollision Tilemap::gather_collision(int x, int y) const {
  if (!contains(x, y)) return {};
  const auto part_from = [&](CellPosition step) -> const TileCollider::Part* {
    const Cell source = cell(x - step.x, y - step.y);
    const TileCollider* found = collider(source);
    if (found == nullptr) return nullptr;
    for (const TileCollider::Part& part : found->parts(source.flips())) {
      if (part.step == step) return &part;
    }
    return nullptr;
  };
  const auto each_part = [&](auto visit) {
    if (const auto* part = part_from({})) visit(*part);
    for (const CellPosition step : overhangs_) {
      if (const auto* part = part_from(step)) visit(*part);
    }
  };

  CellCollision last;
  int count = 0;
  bool filled = false;
  each_part([&](const TileCollider::Part& part) {
    last = {part.kind, part.polygons};
    filled |= part.kind == Kind::solid;
    ++count;
  });
  if (filled) return {Kind::solid, {}};
  if (count <= 1) return last;

  std::vector<CellPolygon>& all = gathered_[y * columns() + x];
  if (all.empty()) {
    each_part([&](const TileCollider::Part& part) {
      all.insert(all.end(), part.polygons.begin(), part.polygons.end());
    });
  }
  return {Kind::polygons, all};
}

void Tilemap::collision_changed() {
  if (!gathered_.empty()) gathered_.clear();
  exits.clear();
  shape_changed();
}

void Tilemap::trace(Tracer& tracer) const { tracer.mark(art_); }

}  // namespace gmr
