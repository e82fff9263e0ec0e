#include "geometry/shape_source.hpp"

namespace gmr {

ShapeSource::~ShapeSource() {
  while (first_ != nullptr) first_->watch(nullptr);
}

void ShapeSource::shape_changed() const {
  for (ShapeWatch* watch = first_; watch != nullptr;) {
    ShapeWatch* next = watch->next_;
    watch->on_shape_changed();
    watch = next;
  }
}

bool ShapeSource::has_colliding_watch() const {
  const ShapeWatch* watch = first_;
  while (watch != nullptr && !watch->collides()) watch = watch->next_;
  return watch != nullptr;
}

void ShapeWatch::watch(ShapeSource* source) {
  if (source == source_) return;
  if (source_ != nullptr) {
    (previous_ != nullptr ? previous_->next_ : source_->first_) = next_;
    if (next_ != nullptr) next_->previous_ = previous_;
  }
  source_ = source;
  previous_ = nullptr;
  next_ = source != nullptr ? source->first_ : nullptr;
  if (next_ != nullptr) next_->previous_ = this;
  if (source != nullptr) source->first_ = this;
}

}  // namespace gmr
