#pragma once

#include "modules/tilemap/path.hpp"

namespace gmr {

// The cheapest way to one goal from every cell of a map, as the map was when it was made.
class FlowField final : public Managed, public ShapeWatch {
 public:
  // The goal may be solid. One outside the map is reached from nowhere.
  FlowField(const Tilemap& map, CellPosition goal, bool diagonal, const CellCost& cell_cost);

  const CellLayout& layout() const { return layout_; }
  CellPosition goal() const { return goal_; }
  // Nothing at the goal, and where no way leads to it. A solid cell leads out through a side, so
  // that what is pushed into a wall comes back.
  std::optional<CellPosition> next(CellPosition cell) const;
  // In straight steps that cost 1.
  std::optional<double> distance(CellPosition cell) const;
  // Whether the collision of the map that it watches has changed.
  bool stale() const { return stale_; }

  std::size_t weight() const override { return costs_.size() * (sizeof(float) + 1); }

 private:
  void on_shape_changed() override {
    stale_ = true;
    watch(nullptr);
  }
  bool collides() const override { return false; }

  bool contains(CellPosition cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < columns_ && cell.y < rows_;
  }
  std::size_t place(CellPosition cell) const {
    return static_cast<std::size_t>(cell.y * columns_ + cell.x);
  }
  // What each step adds to a place, from a cell that is not shifted and from one that is.
  std::array<std::array<std::uint32_t, 8>, 2> strides() const;
  void spread(std::span<const std::uint16_t> exits, unsigned allowed, std::span<const float> tolls);
  void spread_evenly(std::span<const std::uint16_t> exits, unsigned allowed);

  CellLayout layout_;
  int columns_;
  int rows_;
  CellPosition goal_;
  bool stale_ = false;
  std::vector<float> costs_;
  std::vector<std::uint8_t> steps_;  // by which the search reached each cell
};

}  // namespace gmr
