#pragma once

#include "base/clock.hpp"
#include "modules/physics/bodies.hpp"
#include "modules/rigid_bodies/simulation.hpp"

namespace gmr::rigid {

// All the rigid bodies and joints of one game, and their part in a frame.
class Dynamics : public Traceable {
 public:
  // These call scripts, which may do anything and may throw.
  struct Deliver {
    FunctionRef<void(const Hit&, const ScriptValue& block)> hit;
    FunctionRef<void(const Joint&, const ScriptValue& block)> breaking;
  };

  Dynamics(physics::World& areas, physics::Bodies& walkers, RunningThings& things,
           const Clock& clock);

  // Each takes what RunningThings has started. A body ends any other on its transform or its areas.
  void add(RigidBody& body);
  void add(Joint& joint);

  // The three phases: before and after each `fixed_update`, and then once in every frame.
  void before_step();
  void step(double dt, const Deliver& deliver);
  void interpolate();

  // How long a force acts that is applied now: for one step or for one frame.
  double force_duration() const;
  void each_joint(FunctionRef<void(Joint&)> visit) { joints_.each_that_runs(visit); }
  std::size_t running_count();
  std::size_t ground_piece_count();

  void trace(Tracer& tracer) const override;

 private:
  void gather();
  void show(double share);
  void simulate(double dt);
  void dispatch(const Deliver& deliver);

  physics::World& areas_;
  physics::Bodies& walkers_;
  const Clock& clock_;
  RunningList<RigidBody> bodies_;
  RunningList<Joint> joints_;
  std::unique_ptr<Simulation> simulation_;

  // The bodies and joints that run. They are good only until a script next does.
  std::vector<RigidBody*> running_;
  std::vector<Joint*> running_joints_;
  std::vector<Hit> hits_;
  std::vector<Ref<Joint>> broken_;

  bool in_step_ = false;
  // Some frame has ended between two steps. Until then there is nothing to interpolate, and no lag.
  bool out_of_step_ = false;
  // The last step was made since then.
  bool lags_ = false;
  // For StepTiming.
  double updated_for_ = 0;
  double step_start_ = 0;
};

}  // namespace gmr::rigid
