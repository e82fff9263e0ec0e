#pragma once

#include <unordered_map>

#include "base/check.hpp"
#include "modules/physics/events.hpp"

namespace gmr::physics {

struct RayHit {
  Area* area = nullptr;
  Vec2 point;
  Vec2 normal;
  double distance = 0;
};

// All the areas of one game. It outlives them.
class World : public Traceable {
 public:
  // The size of sprites and tilemaps.
  double pixels_per_unit() const { return pixels_per_unit_; }
  void set_pixels_per_unit(double pixels);

  // These find active areas, and list them oldest first.
  std::vector<Area*> at(Vec2 point, Tag tag);
  std::vector<Area*> within(const Shape& shape, Tag tag);
  std::vector<Area*> overlapping(Area& area, Tag tag);
  // It does not hit a shape that it starts inside.
  std::optional<RayHit> raycast(Vec2 from, Vec2 to, Tag tag, bool only_solids = false);
  // Visits at least those with any of the bits that are near a sweep. The visitor gives its reach.
  void each_near(const Sweep& sweep, std::uint64_t bits, FunctionRef<double(Area&)> visit);

  // Nothing, unless both are active and overlap.
  std::optional<Contact> contact(Area& area, Area& other);
  static bool overlaps(Area& area, Area& other);

  void run_events(Events::Deliver deliver);

  Index& index() { return index_; }
  const Pairs& pairs() const { return pairs_; }
  Depenetration& depenetration() { return depenetration_; }
  std::int64_t live_areas() const { return live_areas_; }
  // How many world shapes have been computed.
  std::int64_t area_updates() const { return area_updates_; }

  void trace(Tracer& tracer) const override { events_.trace(tracer); }

 private:
  friend class Area;

  std::uint64_t bit_for(Tag tag);
  std::vector<Area*> collect(const Box& box, Tag tag, FunctionRef<bool(Area&)> test);

  Index index_;
  Search search_;
  Pairs pairs_;
  Depenetration depenetration_;
  Events events_{pairs_, depenetration_};
  std::unordered_map<Tag, std::uint64_t> tag_bits_;
  ValidationPace validation_;
  double pixels_per_unit_ = 24;
  std::uint64_t areas_made_ = 0;
  std::int64_t live_areas_ = 0;
  std::int64_t area_updates_ = 0;
};

}  // namespace gmr::physics
