#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/math/affine.hpp"
#include "lifetime/managed.hpp"

namespace gmr {

class Transform;

// Says whether a node that was checked at some epoch may be out of date. The epoch advances with
// each write to a node with children, and such a write can affect only nodes at deeper levels.
class WriteLog {
 public:
  std::uint64_t epoch() const { return epoch_; }
  void add(std::uint32_t level);
  bool has_write_above(std::uint32_t level, std::uint64_t since) const;

 private:
  struct Write {
    std::uint64_t epoch;
    std::uint32_t level;
  };

  std::uint64_t epoch_ = 1;
  // Only writes that are higher than all later ones, so both members ascend.
  std::vector<Write> writes_;
};

// What all the transforms of one game share. It outlives them.
class TransformWorld {
 public:
  std::int64_t live() const { return live_; }
  // How many world matrices have been computed.
  std::int64_t updates() const { return updates_; }

 private:
  friend class Transform;

  WriteLog pose_writes_;
  WriteLog depth_writes_;
  std::vector<const Transform*> path_;
  std::int64_t live_ = 0;
  std::int64_t updates_ = 0;
};

// Hears of the writes to one transform, and of none to its ancestors. It writes to no transform. A
// transform's watchers are linked through themselves, so any number of them costs it one pointer.
class TransformWatcher {
 public:
  TransformWatcher(const TransformWatcher&) = delete;
  TransformWatcher& operator=(const TransformWatcher&) = delete;

  // Comes first, while the old position, rotation, scale and parent can still be read.
  virtual void will_move() {}
  virtual void parent_changed() {}
  virtual void origin_changed() {}
  virtual void parallax_changed() {}
  // The watcher must be destroyed before this returns.
  virtual void transform_destroyed() = 0;
  // Marks what lives for as long as the transform does.
  virtual void trace(Tracer& /*tracer*/) const {}

 protected:
  // It watches for all of its life. `kind` is `&watcher_kind<T>`, for Transform::watcher<T>.
  TransformWatcher(Transform& transform, const void* kind);
  ~TransformWatcher();

  Transform& transform_;

 private:
  friend class Transform;

  const void* kind_;
  TransformWatcher* next_watcher_;
};

// Only its address matters. It is not const, which would let a linker merge two.
template <class T>
inline char watcher_kind = 0;

struct TransformDef {
  double x = 0;
  double y = 0;
  double z = 0;
  double rotation = 0;
  double scale_x = 1;
  double scale_y = 1;
  double origin_x = 0;
  double origin_y = 0;
  double parallax = 1;
  Transform* parent = nullptr;
};

// A node of the hierarchy. A write marks this node alone, and a read is always current: it checks
// upwards which version of its parent each node was built from, and rebuilds only what differs.
class Transform final : public Managed {
 public:
  explicit Transform(TransformWorld& world, const TransformDef& def = {});
  ~Transform() override;
  TransformDef def() const;

  Vec2 position() const { return position_; }
  double x() const { return position_.x; }
  double y() const { return position_.y; }
  double rotation() const { return rotation_; }
  Vec2 scale() const { return scale_; }
  double scale_x() const { return scale_.x; }
  double scale_y() const { return scale_.y; }
  // Shifts only what is drawn with this transform. Children hang from the position.
  Vec2 origin() const { return origin_; }
  double origin_x() const { return origin_.x; }
  double origin_y() const { return origin_.y; }
  double z() const { return z_; }
  double parallax() const { return parallax_; }

  void set_position(Vec2 position) {
    if (position == position_) return;
    pose_will_change();
    position_ = position;
  }
  void set_x(double x) { set_position({x, position_.y}); }
  void set_y(double y) { set_position({position_.x, y}); }
  void set_rotation(double degrees);
  void set_scale(Vec2 scale);
  void set_scale_x(double x) { set_scale({x, scale_.y}); }
  void set_scale_y(double y) { set_scale({scale_.x, y}); }
  void set_origin(Vec2 origin);
  void set_origin_x(double x) { set_origin({x, origin_.y}); }
  void set_origin_y(double y) { set_origin({origin_.x, y}); }
  void set_z(double z);
  void set_parallax(double parallax);

  Transform* parent() const { return parent_; }
  // Throws if that would make a cycle.
  void set_parent(Transform* parent);
  // Keeps the world position, rotation, scale, z and parallax.
  void set_parent_in_place(Transform* parent);
  // In the order that they were given this parent.
  std::vector<Transform*> children() const;

  Affine local_matrix() const { return Affine::placing(position_, axis_, scale_); }
  const Affine& world_matrix() const { return with_pose().matrix_; }
  // Differs after anything that may have changed the world matrix.
  std::uint32_t world_version() const { return with_pose().pose_.version; }
  Vec2 world_position() const { return world_matrix().origin; }
  double world_rotation() const { return with_pose().world_rotation_; }
  Vec2 world_scale() const { return with_pose().world_scale_; }
  double world_z() const { return with_depth().world_z_; }
  double world_parallax() const { return with_depth().world_parallax_; }

  void set_world_position(Vec2 position);
  void set_world_rotation(double degrees);
  Vec2 to_world(Vec2 point) const { return world_matrix().point(point); }
  // Throws if a scale of zero leaves no way back.
  Vec2 to_local(Vec2 point) const;
  Vec2 forward() const;
  Vec2 right() const { return forward().perpendicular(); }
  void look_at(Vec2 point);
  void move_forward(double distance);
  void snap_to_grid(double size);

  // Its watcher of that class, or null.
  template <class T>
  T* watcher() const {
    TransformWatcher* found = first_watcher_;
    while (found != nullptr && found->kind_ != &watcher_kind<T>) found = found->next_watcher_;
    return static_cast<T*>(found);
  }

  void trace(Tracer& tracer) const override;

 private:
  friend class TransformWatcher;

  // The state of one group of inherited values. Pose and depth each have their own, so that sorting
  // by z leaves alone whatever depends on the matrix.
  struct Stamp {
    std::uint64_t checked = 0;  // the epoch when it was last known right, or 0 after a write
    std::uint32_t version = 0;
    std::uint32_t parent_version = 0;
  };
  struct Pose;
  struct Depth;

  const Transform& with_pose() const {
    if (pose_.checked != world_.pose_writes_.epoch()) refresh_pose();
    return *this;
  }
  const Transform& with_depth() const {
    if (depth_.checked != world_.depth_writes_.epoch()) refresh_depth();
    return *this;
  }
  void refresh_pose() const;
  void refresh_depth() const;
  void pose_will_change();
  template <class Group>
  void refresh() const;
  template <class Group>
  void changed();
  template <class Group>
  bool is_current() const;

  void notify(void (TransformWatcher::*event)()) const;
  void check_parent(const Transform* parent) const;
  void leave_parent();
  bool mirrored() const;

  // What drawing reads comes first, to share cache lines.
  TransformWorld& world_;
  Ref<Transform> parent_;
  mutable Stamp pose_;
  Vec2 position_;
  Transform* first_child_ = nullptr;
  TransformWatcher* first_watcher_ = nullptr;
  // How many ancestors it had when each group was last rebuilt.
  mutable std::uint32_t pose_level_ = 0;
  mutable std::uint32_t depth_level_ = 0;
  Vec2 axis_;  // of rotation_
  Vec2 scale_;
  double rotation_;
  mutable Affine matrix_;
  mutable Vec2 world_scale_;
  mutable double world_rotation_ = 0;
  Vec2 origin_;
  mutable Stamp depth_;
  mutable double world_z_ = 0;
  mutable double world_parallax_ = 1;

  double z_;
  double parallax_;

  Transform* next_sibling_ = nullptr;  // older
  Transform* previous_sibling_ = nullptr;
};

}  // namespace gmr
