#include "modules/rigid_bodies/ground.hpp"

#include <box2d/b2_body.h>

#include "modules/rigid_bodies/ground_proxy.hpp"

namespace gmr::rigid {

using geometry::Box;
using geometry::Sweep;

namespace {

// In metres: how far around a body the ground is needed, and how much further it is taken.
constexpr double margin = 0.5;
constexpr double spare = 0.5;
// A fast body's margin also covers whatever it knocks away.
constexpr double margin_in_travels = 1.5;

}  // namespace

Ground::Ground(physics::World& areas, b2World& world, const Units& units)
    : areas_(areas), world_(world), units_(units) {}

Ground::~Ground() = default;

void Ground::sample() {
  for (const auto& [id, proxy] : proxies_) proxy->sample();
}

bool Ground::update_surroundings(BodyProxy& body, const StepTiming& timing) const {
  const double fall =
      timing.gravity.length() / units_.meter * std::abs(body.body().GetGravityScale());
  const double speed = body.body().GetLinearVelocity().Length() + fall * timing.dt;
  const double travel = std::fmin(speed * timing.dt, b2_maxTranslation);
  const Box needed = body.bounds().grown((margin + margin_in_travels * travel) * units_.meter);
  const Box generous = needed.grown(spare * units_.meter);
  if (body.surroundings && body.surroundings->encloses(needed) &&
      body.surroundings->half_perimeter() < 2 * generous.half_perimeter()) {
    return false;
  }
  body.surroundings = generous;
  return true;
}

void Ground::update(const std::vector<std::unique_ptr<BodyProxy>>& bodies,
                    const StepTiming& timing) {
  areas_.index().settle();
  const std::uint64_t version = areas_.index().ground_version();
  for (const auto& body : bodies) {
    const bool has_moved_on = update_surroundings(*body, timing);
    if (!has_moved_on && body->clear_version == version) continue;
    const Box around = body->surroundings.value_or(Box{});
    found_.clear();
    areas_.each_near({around, {}}, physics::Masks::ground, [&](Area& area) {
      if (!area.doomed()) found_.push_back(&area);
      return Sweep::whole;
    });
    body->clear_version = found_.empty() ? version : 0;
    std::sort(found_.begin(), found_.end(), [](Area* a, Area* b) { return a->id() < b->id(); });
    for (Area* area : found_) {
      // The broad phase may give more, and how much more depends on its history.
      if (!area->world_shape().bounds().touches(around)) continue;
      std::unique_ptr<GroundProxy>& proxy = proxies_[area->id()];
      if (proxy == nullptr) proxy = std::make_unique<GroundProxy>(*area, world_, units_);
      proxy->serve(*body, around, has_moved_on, timing);
    }
  }
  for (auto entry = proxies_.begin(); entry != proxies_.end();) {
    entry = entry->second->finish() ? std::next(entry) : proxies_.erase(entry);
  }
}

std::size_t Ground::piece_count() const {
  std::size_t count = 0;
  for (const auto& [id, proxy] : proxies_) count += proxy->piece_count();
  return count;
}

}  // namespace gmr::rigid
