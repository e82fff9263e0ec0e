#include "modules/tilemap/tilemap.hpp"

#include <algorithm>
#include <utility>

#include "modules/tilemap/tile_art.hpp"

namespace gmr {
namespace {

using Kind = CellCollision::Kind;

bool before(CellPosition a, CellPosition b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

}  // namespace

Tilemap::Tilemap(TileGrid grid, TileArt* art) : grid_(std::move(grid)), art_(art) {
  check_tile_size(tile_width(), tile_height());
  check_map_size(columns(), rows());
  grid_.cells.resize(static_cast<std::size_t>(columns()) * static_cast<std::size_t>(rows()));
  index_stacked();
}

void Tilemap::assign(const Tilemap& other) {
  grid_ = TileGrid(other.grid_);  // whole or not at all, should memory run out
  index_stacked();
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
  for (unsigned flips = 0; collider != nullptr && flips < 8; ++flips) {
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
  shape_changed();
}

void Tilemap::trace(Tracer& tracer) const { tracer.mark(art_); }

}  // namespace gmr
