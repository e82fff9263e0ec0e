#include "modules/physics/world.hpp"

namespace gmr::physics {

void World::set_pixels_per_unit(double pixels) {
  if (pixels == pixels_per_unit_) return;
  pixels_per_unit_ = pixels;
  each_near({{{-1e300, -1e300}, {1e300, 1e300}}, {}}, Masks::anything, [](Area& area) {
    if (!area.doomed()) static_cast<Member&>(area).image_changed();
    return Sweep::whole;
  });
}

std::uint64_t World::bit_for(Tag tag) {
  if (tag == any_tag) return Masks::anything;
  // The three lowest bits have meanings of their own.
  return tag_bits_.try_emplace(tag, std::uint64_t{8} << tag_bits_.size() % 61).first->second;
}

void World::each_near(const Sweep& sweep, std::uint64_t bits, FunctionRef<double(Area&)> visit) {
  index_.settle();
  search_.along(index_.top(), sweep, bits,
                [&](Member& member) { return visit(static_cast<Area&>(member)); });
}

std::vector<Area*> World::collect(const Box& box, Tag tag, FunctionRef<bool(Area&)> test) {
  std::vector<Area*> found;
  each_near({box, {}}, bit_for(tag), [&](Area& area) {
    if (area.has_tag(tag) && !area.doomed() && test(area)) found.push_back(&area);
    return Sweep::whole;
  });
  std::sort(found.begin(), found.end(), [](Area* a, Area* b) { return a->id() < b->id(); });
  return found;
}

std::vector<Area*> World::at(Vec2 point, Tag tag) {
  return collect({point, point}, tag,
                 [&](Area& area) { return contains(area.world_shape(), point); });
}

std::vector<Area*> World::within(const Shape& shape, Tag tag) {
  check_shape(shape);
  const WorldShape placed(shape);
  return collect(placed.bounds(), tag,
                 [&](Area& area) { return overlap(placed, area.world_shape()); });
}

std::vector<Area*> World::overlapping(Area& area, Tag tag) {
  if (!area.active()) return {};
  return collect(area.world_shape().bounds(), tag,
                 [&](Area& other) { return !area.ignores(other) && overlaps(area, other); });
}

std::optional<RayHit> World::raycast(Vec2 from, Vec2 to, Tag tag, bool only_solids) {
  const Vec2 half = to / 2 - from / 2;
  const double extent = std::max(std::abs(half.x), std::abs(half.y));
  if (extent == 0) return std::nullopt;
  const Vec2 way = (half / extent).normalized();
  const double length = extent < 1e100 ? from.distance_to(to) : 1e100;

  Area* nearest = nullptr;
  RayEntry first;
  double reach = Sweep::whole;
  const std::uint64_t bits = only_solids && tag == any_tag ? Masks::solid : bit_for(tag);
  each_near({{from, from}, way * length}, bits, [&](Area& area) {
    if (!area.has_tag(tag) || area.doomed() || (only_solids && !area.solid())) return reach;
    const auto entry = ray_entry(area.world_shape(), from, way, length);
    if (entry && (nearest == nullptr || comes_first(*entry, first, from) ||
                  (!comes_first(first, *entry, from) && area.id() < nearest->id()))) {
      nearest = &area;
      first = *entry;
      reach = std::min(Sweep::whole, first.distance / length);
    }
    return reach;
  });
  if (nearest == nullptr) return std::nullopt;
  return RayHit{nearest, from + way * first.distance, first.normal + Vec2{}, first.distance};
}

void World::run_events(Events::Deliver deliver) {
  if (validation_.is_due(static_cast<std::size_t>(live_areas_) + pairs_.size())) {
    index_.settle();
    index_.validate();
    pairs_.validate();
  }
  events_.run(index_, search_, deliver);
}

bool World::overlaps(Area& area, Area& other) {
  return &area != &other && area.active() && other.active() &&
         overlap(area.world_shape(), other.world_shape());
}

std::optional<Contact> World::contact(Area& area, Area& other) {
  if (!overlaps(area, other)) return std::nullopt;
  return contact_between(area.world_shape(), other.world_shape(), depenetration_);
}

}  // namespace gmr::physics
