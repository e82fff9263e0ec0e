#include "modules/tilemap/autotile.hpp"

#include "base/error.hpp"

namespace gmr {
namespace {

// A mask has a bit for each of these steps, which run clockwise from the top.
constexpr std::array<unsigned, 8> clockwise{3, 7, 0, 4, 1, 5, 2, 6};
constexpr unsigned side_bits = 0x55;

// A corner counts only between two filled sides.
constexpr unsigned without_loose_corners(unsigned mask) {
  return mask & (side_bits | ((mask << 1U) & (mask >> 1U | mask << 7U)));
}

// The place of each mask among those that the rule tells apart, in rising order.
constexpr std::array<std::uint8_t, 256> tiles_by_mask(AutotileRule rule) {
  std::array<std::uint8_t, 256> tiles{};
  std::uint8_t count = 0;
  for (unsigned mask = 0; mask < tiles.size(); ++mask) {
    const unsigned seen =
        rule == AutotileRule::blob ? without_loose_corners(mask) : mask & side_bits;
    tiles[mask] = seen == mask ? count++ : tiles[seen];
  }
  return tiles;
}

static_assert(tiles_by_mask(AutotileRule::edges).back() == 15);
static_assert(tiles_by_mask(AutotileRule::blob).back() == 46);

}  // namespace

void autotile(Tilemap& map, const Autotile& job, const std::function<bool(CellPosition)>& filled) {
  if (map.layout().hexagonal()) fail(Fault::argument, "the rules are for cells with four sides");
  if (job.first < 0) fail(Fault::argument, "`first` is a tile index, 0 or more, not ", job.first);
  const std::array tiles = tiles_by_mask(job.rule);
  const int first = Cell::checked(job.first).index();
  const int last = Cell::checked(job.first + tiles.back()).index();
  const CellRange cells = job.cells.within(map.range());
  if (cells.empty()) return;

  const int rim = map.layout().staggers() ? 2 : 1;
  const CellRange asked{cells.left - rim, cells.top - rim, cells.right + rim, cells.bottom + rim};
  std::vector<bool> answers;
  for (int y = asked.top; y < asked.bottom; ++y) {
    for (int x = asked.left; x < asked.right; ++x) {
      answers.push_back(map.contains(x, y) ? filled({x, y}) : job.outside_filled);
    }
  }
  const auto is_filled = [&](CellPosition at) -> bool {
    return answers[static_cast<std::size_t>((at.y - asked.top) * (asked.right - asked.left) + at.x -
                                            asked.left)];
  };

  for (int y = cells.top; y < cells.bottom; ++y) {
    for (int x = cells.left; x < cells.right; ++x) {
      if (!is_filled({x, y})) {
        const int held = map.cell(x, y).index();
        if (held >= first && held <= last) map.fill({x, y, x + 1, y + 1}, {});
        continue;
      }
      unsigned mask = 0;
      for (unsigned bit = 0; bit < 8; ++bit) {
        if (is_filled(map.layout().neighbor({x, y}, clockwise[bit]))) mask |= 1U << bit;
      }
      map.fill({x, y, x + 1, y + 1}, Cell(first + tiles[mask]));
    }
  }
}

}  // namespace gmr
