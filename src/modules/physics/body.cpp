#include "modules/physics/body.hpp"

#include "base/error.hpp"
#include "base/prefetch.hpp"

namespace gmr::physics {

void Body::set_max_slope(double degrees) {
  if (degrees < 0 || degrees > 89) {
    fail(Fault::argument, "max_slope must be from 0 to 89 degrees, got ", degrees);
  }
  max_slope_ = degrees;
  steepest_ = Vec2::from_angle(degrees);
}

double Body::mass() const {
  if (mass_) return *mass_;
  const Vec2 size = area_->world_shape().bounds().size();
  return size.x * size.y;
}

void Body::set_mass(double mass) { mass_ = not_negative(mass, "mass"); }

void Body::prefetch_parts() const {
  prefetch(reinterpret_cast<const char*>(area_.get()) + sizeof(Running), 192);
  prefetch(last_transform_, 192);
}

void Body::on_end() {
  if (area_->body() == this) area_->set_body(nullptr);
  contacts_.reset();
  on_crush.clear();
  on_hit.clear();
  on_land.clear();
}

void Body::on_runs_changed() { area_->has_trail = false; }

void Body::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(area_);
  for (const Callback& callback : on_crush) tracer.mark(callback.block);
  for (const Callback& callback : on_hit) tracer.mark(callback.block);
  for (const Callback& callback : on_land) tracer.mark(callback.block);
  if (contacts_ == nullptr) return;
  // As in Area::trace, what runs is left to its scope.
  const auto mark_touch = [&](const BodyContacts::Touch& touch) {
    if (touch.area != nullptr && !touch.area->runs()) tracer.mark(touch.area);
  };
  for (const BodyContacts::Touch& touch : contacts_->touches) mark_touch(touch);
  for (const BodyContacts::Touch& touch : contacts_->squeezes) mark_touch(touch);
  mark_touch(contacts_->dropped_from);
  mark_touch(contacts_->ground);
  tracer.mark(contacts_->ground_transform);
  tracer.mark(contacts_->parent);
}

}  // namespace gmr::physics
