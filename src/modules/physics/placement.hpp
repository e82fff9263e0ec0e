#pragma once

#include "modules/physics/solids.hpp"
#include "modules/physics/step.hpp"

namespace gmr::physics {

// What takes each point from where it was to where it is. A flip is taken for no turn at all.
Affine motion_between(const Affine& before, const Affine& now);
// How far a motion that turns or scales can take the corners of a box from where its centre goes.
double twist(const Affine& motion, const Box& box);

// A body that is being moved among solids. Its move gathers in `shift`, and reaches its transform
// at `commit`. While it waits for a body in its way to move, nothing else moves it.
class Placement {
 public:
  Placement(Step& in, Body& of);
  Placement(const Placement&) = delete;
  Placement& operator=(const Placement&) = delete;
  ~Placement();

  // The body's contacts, with their Progress begun for this step.
  static BodyContacts& contacts_in(const Step& step, Body& body);
  // Moves a body's transform by a vector of the world.
  static void translate(Body& body, Vec2 by);

  void commit();
  // How far it has come in this step.
  Vec2 offset() const { return progress.moved + shift; }
  const Box& box() const { return solids.shape().bounds(); }
  // A quarter of its size: the height of a step that is no ledge.
  double small_step() const { return std::min(box().size().x, box().size().y) / 4; }
  // The middle of the underside of its box, before the shift.
  Vec2 foot() const;
  Affine parent_matrix() const;
  // The solid body of an area, if this one can ask it to move.
  Body* movable(const Area& other) const;

  // Asks a body that is in the way to move, and says whether it may have.
  using MakeWay = FunctionRef<bool(Body& other, const Solids::Hit& hit)>;
  // The first solid that stays in the way.
  std::optional<Solids::Hit> cast(Vec2 travel, Solids::Filter counts, MakeWay make_way);

  Step& step;
  Body& body;
  Area& area;
  BodyContacts& contacts;
  BodyContacts::Progress& progress;
  Orientation orientation;
  Solids solids;
  Vec2 shift;
};

}  // namespace gmr::physics
