#pragma once

#include <map>

#include "modules/physics/world.hpp"
#include "modules/rigid_bodies/body_proxy.hpp"
#include "modules/rigid_bodies/timing.hpp"

namespace gmr::rigid {

class GroundProxy;

// The solids that are near rigid bodies, as Box2D has them. They are asked of the broad phase in
// every step, so nothing needs to tell it of a change.
class Ground {
 public:
  // How many metres a moving solid may be ahead of where it has been seen.
  static constexpr double most_lead = 0.1;

  Ground(physics::World& areas, b2World& world, const Units& units);
  Ground(const Ground&) = delete;
  Ground& operator=(const Ground&) = delete;
  ~Ground();

  // Notes where the solids are before `fixed_update`, to tell its moves from those of `update`.
  void sample();
  // Makes Box2D's ground right for these bodies.
  void update(const std::vector<std::unique_ptr<BodyProxy>>& bodies, const StepTiming& timing);
  std::size_t piece_count() const;

 private:
  // Says whether the body has new surroundings.
  bool update_surroundings(BodyProxy& body, const StepTiming& timing) const;

  physics::World& areas_;
  b2World& world_;
  const Units& units_;
  // By the area's id, which gives them the same order in every run.
  std::map<std::uint64_t, std::unique_ptr<GroundProxy>> proxies_;
  std::vector<Area*> found_;
};

}  // namespace gmr::rigid
