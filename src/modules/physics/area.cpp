#include "modules/physics/area.hpp"

#include <utility>

#include "base/error.hpp"
#include "modules/graphics/sprite.hpp"
#include "modules/physics/body.hpp"
#include "modules/physics/world.hpp"
#include "modules/tilemap/tilemap.hpp"

namespace gmr::physics {
namespace {

bool includes(const std::vector<Tag>& tags, Tag tag) {
  return std::find(tags.begin(), tags.end(), tag) != tags.end();
}

}  // namespace

Area::Area(World& world, Transform& transform, const Outline& outline)
    : Member(world.index_.make_entry()),
      transform_(&transform),
      world_(world),
      id_(++world.areas_made_) {
  masks.is = Masks::anything;
  set_outline(outline);
}

Area::~Area() {
  if (weak_pointer_ != nullptr) *weak_pointer_ = nullptr;
  world_.index_.remove(*this);
  world_.pairs_.remove_all(*this);
  world_.index_.destroy_entry(entry);
  if (counted_) --world_.live_areas_;
}

void Area::begin() {
  counted_ = true;
  ++world_.live_areas_;
  sync();
}

void Area::on_end() {
  counted_ = false;
  --world_.live_areas_;
  sync();
  world_.pairs_.forget_entries(*this);
  watch(nullptr);
  listeners_.clear();
  masks.wants = 0;
  if (body_ != nullptr) body_->end();
  if (rigid_ != nullptr) rigid_->area_ended(*this);
}

void Area::sync() {
  world_.pairs_.make_due(*this);
  const bool wanted = enabled_ && runs();
  if (wanted == active()) return;
  if (wanted) {
    image_changed();
    world_.index_.add(*this, *transform_);
  } else {
    world_.index_.remove(*this);
  }
}

void Area::set_enabled(bool enabled) {
  enabled_ = enabled;
  sync();
}

void Area::move_to(Transform& transform) {
  if (&transform == transform_) return;
  const bool was_active = active();
  world_.index_.remove(*this);
  transform_ = &transform;
  ++settings_version_;
  placed_ = false;
  if (was_active) world_.index_.add(*this, transform);
}

void Area::set_transform(Transform& transform) {
  if (&transform == transform_) return;
  if (sprite_ != nullptr) set_outline(outline());
  move_to(transform);
}

Outline Area::outline() {
  if (tilemap_ != nullptr) return tilemap_.get();
  image_changed();
  return shape_;
}

void Area::set_outline(const Outline& outline) {
  if (const auto* shape = std::get_if<Shape>(&outline)) {
    check_shape(*shape);
    if (sprite_ == nullptr && tilemap_ == nullptr && placed_ && *shape == shape_) return;
    shape_ = *shape;
  }
  const auto* sprite = std::get_if<Sprite*>(&outline);
  const auto* map = std::get_if<Tilemap*>(&outline);
  sprite_ = sprite != nullptr ? *sprite : nullptr;
  tilemap_ = map != nullptr ? *map : nullptr;
  if (sprite != nullptr) {
    watch(*sprite);
    shape_ = sprite_->local_rect(world_.pixels_per_unit());
    move_to(sprite_->transform());
  } else if (map != nullptr) {
    watch(*map);
    shape_ = tilemap_->cells_to_local(world_.pixels_per_unit()).bounds(tilemap_->extent());
  } else {
    watch(nullptr);
  }
  reshape();
}

void Area::set_offset(Vec2 offset) {
  if (offset == offset_) return;
  offset_ = offset;
  reshape();
}

void Area::set_scale(Vec2 scale) {
  if (scale == scale_) return;
  scale_ = scale;
  reshape();
}

void Area::on_shape_changed() {
  if (sprite_ != nullptr) {
    move_to(sprite_->transform());
    image_changed();
  } else {
    image_changed();
    // The cells may have changed within the same edge.
    ++shape_version_;
    placed_ = false;
    world_.index_.touch(*this);
  }
}

void Area::image_changed() {
  if (sprite_ == nullptr && tilemap_ == nullptr) return;
  const double pixels = world_.pixels_per_unit();
  const Rect rect = sprite_ != nullptr
                        ? sprite_->local_rect(pixels)
                        : tilemap_->cells_to_local(pixels).bounds(tilemap_->extent());
  if (rect == std::get<Rect>(shape_)) return;
  shape_ = rect;
  reshape();
}

Affine Area::local_matrix() const { return {{scale_.x, 0}, {0, scale_.y}, offset_}; }

void Area::reshape() {
  ++shape_version_;
  fit_box();
}

void Area::fit_box() {
  local_box = bounds_of(shape_).mapped(local_matrix());
  const bool fills_box = tilemap_ == nullptr && (std::holds_alternative<Rect>(shape_) ||
                                                 std::holds_alternative<Circle>(shape_));
  thickness_ = fills_box ? std::min(local_box.size().x, local_box.size().y) : 0;
  round = std::holds_alternative<Circle>(shape_) && std::abs(scale_.x) == std::abs(scale_.y);
  if (skin_ > 0) {
    const Vec2 scale = transform_->world_scale();
    const double least = std::min(std::abs(scale.x), std::abs(scale.y));
    if (least > 1e-9) local_box = local_box.grown(skin_ / least);
  }
  placed_ = false;
  world_.index_.touch(*this);
}

const WorldShape& Area::world_shape() {
  // An inactive area has no anchor to notify it of a new origin, so check here.
  if (!active()) image_changed();
  const std::uint32_t version = transform_->world_version();
  if (placed_ && version == placed_version_) return world_shape_;
  placed_ = true;
  placed_version_ = version;
  ++world_.area_updates_;
  const Affine matrix = transform_->world_matrix() * local_matrix();
  if (tilemap_ != nullptr) {
    world_shape_.place(*tilemap_, matrix * tilemap_->cells_to_local(world_.pixels_per_unit()));
  } else {
    world_shape_.place(shape_, matrix);
  }
  return world_shape_;
}

Shape Area::world_outline() {
  world_shape();
  return mapped(shape_, transform_->world_matrix() * local_matrix());
}

Vec2 Area::top_side() const {
  const Affine matrix = transform_->world_matrix() * local_matrix();
  const Vec2 side = matrix.x.perpendicular().normalized();
  return matrix.determinant() < 0 ? side : -side;
}

bool Area::has_tag(Tag tag) const { return tag == any_tag || includes(tags_, tag); }

bool Area::ignores(const Area& other) const {
  if (!entry.has_ignore_tags && !other.entry.has_ignore_tags) return false;
  const auto any_of = [](const std::vector<Tag>& ignored, const Area& area) {
    return std::any_of(ignored.begin(), ignored.end(), [&](Tag tag) { return area.has_tag(tag); });
  };
  return any_of(ignored_, other) || any_of(other.ignored_, *this);
}

void Area::set_tags(std::vector<Tag> tags) {
  if (tags != tags_) ++settings_version_;
  tags_ = std::move(tags);
  refilter();
}

void Area::set_ignored(std::vector<Tag> tags) {
  if (tags != ignored_) ++settings_version_;
  ignored_ = std::move(tags);
  entry.has_ignore_tags = !ignored_.empty();
  refilter();
}

void Area::set_solid(bool solid) {
  if (solid == solid_) return;
  solid_ = solid;
  refilter();
}

void Area::set_one_way(bool one_way) {
  if (std::exchange(one_way_, one_way) != one_way) ++settings_version_;
}

void Area::set_friction(double friction) {
  if (std::exchange(friction_, not_negative(friction, "friction")) != friction) ++settings_version_;
}

void Area::set_bounce(double bounce) {
  if (std::exchange(bounce_, not_negative(bounce, "bounce")) != bounce) ++settings_version_;
}

void Area::refilter() {
  Masks next{Masks::anything | (solid_ ? Masks::solid : 0), 0};
  if (solid_ && rigid_ == nullptr) next.is |= Masks::ground;
  for (const Tag tag : tags_) next.is |= world_.bit_for(tag);
  for (const Listener& listener : listeners_) next.wants |= world_.bit_for(listener.tag);
  world_.index_.set_masks(*this, next);
}

void Area::listen(Listener listener) {
  Channels used = 0;
  listener.channel = 0;
  for (const Listener& earlier : listeners_) {
    used |= earlier.channel;
    if (earlier.tag == listener.tag) listener.channel = earlier.channel;
  }
  if (listener.channel == 0) listener.channel = used + 1;
  if (listener.channel == 0) fail(Fault::argument, "an area can listen for at most 64 tags");
  if (listener.kind == EventKind::stay) staying_ |= listener.channel;
  wants_contacts_ |= listener.wants_contact && listener.kind != EventKind::exit;
  const auto replaced =
      std::find_if(listeners_.begin(), listeners_.end(), [&](const Listener& old) {
        return old.kind == listener.kind && old.tag == listener.tag &&
               listener.callback.replaces(old.callback);
      });
  (replaced != listeners_.end() ? *replaced : listeners_.emplace_back()) = listener;
  refilter();
}

Channels Area::channels_for(const Area& other) const {
  if (masks.wants == Masks::anything) return 1;
  Channels channels = 0;
  for (const Listener& listener : listeners_) {
    if (other.has_tag(listener.tag)) channels |= listener.channel;
  }
  return channels;
}

void Area::set_body(Body* body) {
  body_ = body;
  ++settings_version_;
  has_trail = false;
  world_.index_.touch(*this);
}

void Area::set_rigid(Rigid* rigid) {
  rigid_ = rigid;
  set_skin(0);
  refilter();
}

void Area::set_skin(double distance) {
  skin_ = distance;
  fit_box();
}

Box Area::trail_box() const { return Box::around(body_->trail()); }

void Area::trace(Tracer& tracer) const {
  Running::trace(tracer);
  tracer.mark(transform_);
  tracer.mark(sprite_);
  tracer.mark(tilemap_);
  tracer.mark(body_);
  tracer.mark(rigid_);
  for (const Listener& listener : listeners_) tracer.mark(listener.callback.block);
  // Each area that it has entered must live until its exit event, even a destroyed one. A running
  // area is left to its scope to mark, so that touching it does not count as a reference from the
  // game in a reload.
  world_.pairs_.each_entered(*this, [&](const Area& other) {
    if (!other.runs()) tracer.mark(&other);
  });
}

}  // namespace gmr::physics
