#include "modules/transform/transform.hpp"

#include <algorithm>
#include <utility>

#include "base/check.hpp"
#include "base/error.hpp"

namespace gmr {
namespace {

bool mirrors(Vec2 scale) { return (scale.x < 0) != (scale.y < 0); }

Vec2 checked(Vec2 position) {
  if (!position.finite()) fail(Fault::range, "the position would be too large for a number");
  return position;
}

}  // namespace

struct Transform::Pose {
  static Stamp& stamp(const Transform& node) { return node.pose_; }
  static std::uint32_t& level(const Transform& node) { return node.pose_level_; }
  static WriteLog& writes(TransformWorld& world) { return world.pose_writes_; }

  static void rebuild(const Transform& node, const Transform* parent) {
    ++node.world_.updates_;
    if (parent == nullptr) {
      node.matrix_ = node.local_matrix();
      node.world_scale_ = node.scale_;
      node.world_rotation_ = node.rotation_;
      return;
    }
    node.matrix_ = parent->matrix_ * node.local_matrix();
    node.world_scale_ = parent->world_scale_ * node.scale_;
    node.world_rotation_ = parent->world_rotation_ +
                           (mirrors(parent->world_scale_) ? -node.rotation_ : node.rotation_);
  }
};

struct Transform::Depth {
  static Stamp& stamp(const Transform& node) { return node.depth_; }
  static std::uint32_t& level(const Transform& node) { return node.depth_level_; }
  static WriteLog& writes(TransformWorld& world) { return world.depth_writes_; }

  static void rebuild(const Transform& node, const Transform* parent) {
    node.world_z_ = node.z_ + (parent != nullptr ? parent->world_z_ : 0);
    node.world_parallax_ = node.parallax_ * (parent != nullptr ? parent->world_parallax_ : 1);
  }
};

void WriteLog::add(std::uint32_t level) {
  while (!writes_.empty() && writes_.back().level >= level) writes_.pop_back();
  writes_.push_back({++epoch_, level});
}

bool WriteLog::has_write_above(std::uint32_t level, std::uint64_t since) const {
  const auto highest = std::partition_point(writes_.begin(), writes_.end(),
                                            [&](Write write) { return write.epoch <= since; });
  return highest != writes_.end() && highest->level < level;
}

// Going by levels keeps chains linear. If each write outdated every node, updating a chain of n
// links would walk to the root for each, at a cost of O(n²).
template <class Group>
bool Transform::is_current() const {
  const WriteLog& writes = Group::writes(world_);
  Stamp& stamp = Group::stamp(*this);
  if (stamp.checked == writes.epoch()) return true;
  if (stamp.checked == 0 || writes.has_write_above(Group::level(*this), stamp.checked))
    return false;
  stamp.checked = writes.epoch();
  return true;
}

template <class Group>
void Transform::refresh() const {
  const std::uint64_t epoch = Group::writes(world_).epoch();
  const auto is_current = [](const Transform* node) {
    return node == nullptr || node->is_current<Group>();
  };
  const auto check = [&](const Transform& node) {
    Stamp& stamp = Group::stamp(node);
    const Transform* parent = node.parent_;
    const std::uint32_t parent_version = parent != nullptr ? Group::stamp(*parent).version : 0;
    if (stamp.checked == 0 || stamp.parent_version != parent_version) {
      Group::rebuild(node, parent);
      Group::level(node) = parent != nullptr ? Group::level(*parent) + 1 : 0;
      stamp.parent_version = parent_version;
      ++stamp.version;
    }
    stamp.checked = epoch;
  };

  if (!is_current(parent_)) {
    auto& path = world_.path_;
    for (const Transform* node = parent_; !is_current(node); node = node->parent_) {
      path.push_back(node);
    }
    for (; !path.empty(); path.pop_back()) check(*path.back());
  }
  check(*this);
}

template <class Group>
void Transform::changed() {
  // If this node may be out of date already, so may all of its descendants.
  if (first_child_ != nullptr && is_current<Group>())
    Group::writes(world_).add(Group::level(*this));
  Group::stamp(*this).checked = 0;
}

void Transform::refresh_pose() const { refresh<Pose>(); }
void Transform::refresh_depth() const { refresh<Depth>(); }

void Transform::pose_will_change() {
  changed<Pose>();
  notify(&TransformWatcher::will_move);
}

// A watcher may destroy itself when it hears, but no other of this transform.
inline void Transform::notify(void (TransformWatcher::*event)()) const {
  for (TransformWatcher* next = first_watcher_; next != nullptr;) {
    (std::exchange(next, next->next_watcher_)->*event)();
  }
}

TransformWatcher::TransformWatcher(Transform& transform, const void* kind)
    : transform_(transform),
      kind_(kind),
      next_watcher_(std::exchange(transform.first_watcher_, this)) {}

TransformWatcher::~TransformWatcher() {
  TransformWatcher** link = &transform_.first_watcher_;
  while (*link != this) link = &(*link)->next_watcher_;
  *link = next_watcher_;
}

Transform::Transform(TransformWorld& world, const TransformDef& def)
    : world_(world),
      position_{def.x, def.y},
      axis_(Vec2::from_angle(def.rotation)),
      scale_{def.scale_x, def.scale_y},
      rotation_(def.rotation),
      origin_{def.origin_x, def.origin_y},
      z_(def.z),
      parallax_(def.parallax) {
  set_parent(def.parent);
  ++world_.live_;
}

// A child keeps its parent alive, so any children are garbage too. Unlink them, so that their
// destructors do not touch this node.
Transform::~Transform() {
  notify(&TransformWatcher::transform_destroyed);
  GMR_CHECK(first_watcher_ == nullptr);
  while (first_child_ != nullptr) first_child_->leave_parent();
  leave_parent();
  --world_.live_;
}

TransformDef Transform::def() const {
  return {position_.x, position_.y, z_,        rotation_, scale_.x,
          scale_.y,    origin_.x,   origin_.y, parallax_, parent_};
}

void Transform::trace(Tracer& tracer) const {
  tracer.mark(parent_);
  for (const auto* watcher = first_watcher_; watcher != nullptr; watcher = watcher->next_watcher_) {
    watcher->trace(tracer);
  }
}

void Transform::set_rotation(double degrees) {
  if (degrees == rotation_) return;
  pose_will_change();
  rotation_ = degrees;
  axis_ = Vec2::from_angle(degrees);
}

void Transform::set_scale(Vec2 scale) {
  if (scale == scale_) return;
  pose_will_change();
  scale_ = scale;
}

void Transform::set_origin(Vec2 origin) {
  if (origin == origin_) return;
  origin_ = origin;
  notify(&TransformWatcher::origin_changed);
}

void Transform::set_z(double z) {
  if (z == z_) return;
  z_ = z;
  changed<Depth>();
}

void Transform::set_parallax(double parallax) {
  if (parallax == parallax_) return;
  parallax_ = parallax;
  changed<Depth>();
  notify(&TransformWatcher::parallax_changed);
}

void Transform::check_parent(const Transform* parent) const {
  // A leaf can only form a cycle with itself, so the walk up the ancestors is skipped.
  for (const Transform* above = parent; above != nullptr; above = above->parent_) {
    if (above == this) fail(Fault::argument, "that parent would make a cycle");
    if (first_child_ == nullptr) break;
  }
}

void Transform::set_parent(Transform* parent) {
  if (parent == parent_) return;
  check_parent(parent);
  pose_will_change();
  changed<Depth>();
  leave_parent();
  if (parent != nullptr) {
    parent_ = parent;
    next_sibling_ = parent->first_child_;
    if (next_sibling_ != nullptr) next_sibling_->previous_sibling_ = this;
    parent->first_child_ = this;
  }
  notify(&TransformWatcher::parent_changed);
}

void Transform::leave_parent() {
  if (parent_ == nullptr) return;
  (previous_sibling_ != nullptr ? previous_sibling_->next_sibling_ : parent_->first_child_) =
      next_sibling_;
  if (next_sibling_ != nullptr) next_sibling_->previous_sibling_ = previous_sibling_;
  next_sibling_ = previous_sibling_ = nullptr;
  parent_ = nullptr;
}

void Transform::set_parent_in_place(Transform* parent) {
  if (parent == parent_) return;
  check_parent(parent);
  Vec2 position = world_position();
  Vec2 scale = world_scale();
  double z = world_z();
  double parallax = world_parallax();
  const double rotation = world_rotation();
  if (parent != nullptr) {
    position = checked(parent->to_local(position));
    scale = {scale.x / parent->world_scale().x, scale.y / parent->world_scale().y};
    z -= parent->world_z();
    parallax = parent->world_parallax() != 0 ? parallax / parent->world_parallax() : parallax_;
  }
  set_parent(parent);
  set_position(position);
  set_scale(scale);
  set_world_rotation(rotation);
  set_z(z);
  set_parallax(parallax);
}

std::vector<Transform*> Transform::children() const {
  std::vector<Transform*> children;
  for (Transform* child = first_child_; child != nullptr; child = child->next_sibling_) {
    if (!child->doomed()) children.push_back(child);
  }
  std::reverse(children.begin(), children.end());
  return children;
}

bool Transform::mirrored() const { return mirrors(world_scale()); }

void Transform::set_world_position(Vec2 position) {
  set_position(checked(parent_ != nullptr ? parent_->to_local(position) : position));
}

void Transform::set_world_rotation(double degrees) {
  if (parent_ == nullptr) return set_rotation(degrees);
  const double above = parent_->world_rotation();
  set_rotation(parent_->mirrored() ? above - degrees : degrees - above);
}

Vec2 Transform::to_local(Vec2 point) const {
  const Affine& matrix = world_matrix();
  const auto inverse = matrix.inverse();
  if (!inverse) fail(Fault::range, "a transform with a scale of zero has no local space");
  return inverse->vector(point - matrix.origin);
}

Vec2 Transform::forward() const {
  const Vec2 axis = world_matrix().x.normalized();
  return axis != Vec2{} ? axis : Vec2::from_angle(world_rotation());
}

// Works in the parent's space, so that `forward` meets the point under shear and mirroring too.
void Transform::look_at(Vec2 point) {
  const Vec2 way = checked(parent_ != nullptr ? parent_->to_local(point) : point) - position_;
  if (way != Vec2{}) set_rotation((scale_.x < 0 ? -way : way).angle());
}

void Transform::move_forward(double distance) {
  set_world_position(world_position() + forward() * distance);
}

void Transform::snap_to_grid(double size) {
  positive(size, "the grid size");
  // Dividing by the cells per unit gives 7.65 where multiplying by 0.05 gives 7.6500000000000004.
  const double cells = 1 / size;
  const auto snap = [&](double v) {
    return (size < 1 ? std::round(v * cells) / cells : std::round(v / size) * size) + 0.0;
  };
  set_position(checked({snap(position_.x), snap(position_.y)}));
}

}  // namespace gmr
