#pragma once

#include <map>

#include "modules/rigid_bodies/body_proxy.hpp"
#include "modules/rigid_bodies/outline.hpp"
#include "modules/rigid_bodies/timing.hpp"

class b2Fixture;

namespace gmr::rigid {

// Box2D's copy of the pieces of one solid area that are near rigid bodies. It is a static body, or
// a kinematic one while the area moves. In a step it serves each body near it, and then finishes.
class GroundProxy {
 public:
  GroundProxy(Area& area, b2World& world, const Units& units);
  GroundProxy(const GroundProxy&) = delete;
  GroundProxy& operator=(const GroundProxy&) = delete;
  ~GroundProxy();

  void sample();
  // Sees that Box2D has the pieces within `around`.
  void serve(BodyProxy& body, const geometry::Box& around, bool is_new_place,
             const StepTiming& timing);
  // Drops the pieces that nothing needs. False if that is all of them, and it is to be destroyed.
  bool finish();
  std::size_t piece_count() const { return pieces_.size(); }

 private:
  struct Piece {
    Outline outline;  // in Box2D's space of the body
    bool one_way = false;
    bool needed = false;
    bool is_new = true;
    std::vector<b2Fixture*> fixtures;
  };
  // How fast the pivot moves, and the area turns about it in degrees.
  struct Rate {
    Vec2 velocity;
    double spin = 0;
  };

  void begin_step(Vec2 near, const StepTiming& timing);
  void rebuild(Vec2 near);
  std::optional<Pose> current_pose() const;
  void follow(const Pose& now, Vec2 near, const StepTiming& timing);
  void place(const Pose& pose, const Rate& rate);
  Piece& take(const geometry::Piece& piece);
  void drop_fixtures(Piece& piece);

  Area* area_;  // null once the area has been freed
  b2World& world_;
  const Units& units_;
  b2Body* body_ = nullptr;
  // By geometry::Piece::id.
  std::map<std::uint64_t, Piece> pieces_;
  std::size_t tidy_count_ = 0;

  // When the body was built: the area's matrix, and the point of the world that became its origin.
  Affine first_matrix_;
  Vec2 pivot_;
  std::uint32_t shape_version_ = 0;
  std::uint32_t settings_version_ = 0;
  // It belongs to a Body that walks. That pushes by its mass, and so must not push as a wall would.
  bool walks_ = false;

  // Of the pivot: at the last step, and before this one's `fixed_update`.
  Pose pose_;
  std::optional<Pose> sampled_;
  Rate update_rate_;
  Rate rate_;
  int still_steps_ = 0;

  // For one step.
  bool served_ = false;
  bool surveying_ = false;  // every body looks at the pieces again
  bool reshaped_ = false;
  bool moved_ = false;
  Affine to_body_;
};

}  // namespace gmr::rigid
