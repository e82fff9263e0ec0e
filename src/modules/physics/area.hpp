#pragma once

#include "geometry/shape_source.hpp"
#include "geometry/world_shape.hpp"
#include "lifetime/running.hpp"
#include "modules/physics/index/anchor.hpp"

namespace gmr {
class Sprite;
class Tilemap;
}  // namespace gmr

namespace gmr::physics {

class Area;
class Body;
class World;

// Any number that stands for a name.
using Tag = std::uint32_t;
inline constexpr Tag any_tag = 0;

// One bit for each different tag that an area listens for.
using Channels = std::uint64_t;

enum class EventKind : std::uint8_t { enter, stay, exit };

struct Callback {
  ScriptValue block;
  Generation generation = 0;

  // A reload adds its callbacks again to what the game has kept, and they must not double.
  bool replaces(const Callback& other) const {
    return Reload::replaces(generation, other.generation);
  }
};

struct Listener {
  EventKind kind = EventKind::enter;
  Tag tag = any_tag;
  Callback callback;
  // False spares the work of finding a normal and a depth.
  bool wants_contact = true;
  Channels channel = 0;
};

// What gives an area its shape. A sprite gives its transform too.
using Outline = std::variant<Shape, Sprite*, Tilemap*>;

// What an area knows of the rigid body that it is a part of. modules/rigid_bodies has the rest.
class Rigid : public Running {
 public:
  virtual bool sleeping() const = 0;
  virtual void area_ended(Area& area) = 0;
};

// A shape on a transform. It takes part in queries and events while it is active.
class Area final : public Running, public Member, private ShapeWatch {
 public:
  Area(World& world, Transform& transform, const Outline& outline);
  ~Area() override;
  // Call it once RunningThings has started the area.
  void begin();

  // Counts up in the order that areas are made, which is the order of results and events.
  std::uint64_t id() const { return id_; }
  // Enabled, and neither paused nor destroyed.
  bool active() const { return anchor != nullptr; }
  bool enabled() const { return enabled_; }
  void set_enabled(bool enabled);

  Transform& transform() const { return *transform_; }
  // An area that followed a sprite keeps its last frame.
  void set_transform(Transform& transform);
  // A sprite's is given as its Rect.
  Outline outline();
  void set_outline(const Outline& outline);
  Vec2 offset() const { return offset_; }
  void set_offset(Vec2 offset);
  Vec2 scale() const { return scale_; }
  void set_scale(Vec2 scale);

  const std::vector<Tag>& tags() const { return tags_; }
  void set_tags(std::vector<Tag> tags);
  bool has_tag(Tag tag) const;
  const std::vector<Tag>& ignored() const { return ignored_; }
  void set_ignored(std::vector<Tag> tags);
  // Whether either ignores a tag of the other.
  bool ignores(const Area& other) const;
  bool solid() const { return solid_; }
  void set_solid(bool solid);
  bool one_way() const { return one_way_; }
  void set_one_way(bool one_way);
  // For its contacts with rigid bodies. Neither may be negative.
  double friction() const { return friction_; }
  void set_friction(double friction);
  double bounce() const { return bounce_; }
  void set_bounce(double bounce);

  // These differ after a change of its shape in its transform's frame, and of how it collides.
  std::uint32_t shape_version() const { return shape_version_; }
  std::uint32_t settings_version() const { return settings_version_; }
  bool is_tilemap() const { return tilemap_ != nullptr; }

  // Always current. It is computed when it is read, and only if something it depends on changed.
  const WorldShape& world_shape();
  // The same as a value. A tilemap's is its outer edge.
  Shape world_outline();
  // The unit normal of the side from which a one-way platform holds.
  Vec2 top_side() const;
  // No more than the shape's narrowest width, in its transform's frame.
  double thickness() const { return thickness_; }

  void listen(Listener listener);
  const std::vector<Listener>& listeners() const { return listeners_; }
  Channels channels_for(const Area& other) const;
  Channels staying_channels() const { return staying_; }
  bool wants_contacts() const { return wants_contacts_; }

  Body* body() const { return body_; }
  void set_body(Body* body);
  Rigid* rigid() const { return rigid_; }
  void set_rigid(Rigid* rigid);
  // A rigid body rests a little apart from a solid. Within this distance it counts as touching.
  double skin() const { return skin_; }
  void set_skin(double distance);
  // The destructor nulls the one pointer that is given here. Null takes it back.
  void set_weak_pointer(Area** pointer) { weak_pointer_ = pointer; }

  void trace(Tracer& tracer) const override;
  std::size_t weight() const override { return sizeof(Area); }

 private:
  void on_end() override;
  void on_runs_changed() override { sync(); }
  void on_shape_changed() override;
  void image_changed() override;
  Box trail_box() const override;

  Affine local_matrix() const;
  void move_to(Transform& transform);
  void reshape();
  void fit_box();
  void refilter();
  void sync();

  // Hot fields come first, to share cache lines: those read for every moving area, then those read
  // in overlap tests.
  Ref<Transform> transform_;
  Ref<Body> body_;
  double thickness_ = 0;
  bool enabled_ = true;
  bool solid_ = false;
  bool one_way_ = false;
  bool counted_ = false;
  bool wants_contacts_ = false;
  bool placed_ = false;
  std::uint32_t placed_version_ = 0;  // of the transform
  World& world_;
  std::uint64_t id_;
  Channels staying_ = 0;
  WorldShape world_shape_;
  Shape shape_;  // of a tilemap, the Rect around its cells
  Vec2 offset_;
  Vec2 scale_{1, 1};

  Ref<Sprite> sprite_;
  Ref<Tilemap> tilemap_;
  std::vector<Listener> listeners_;
  std::vector<Tag> tags_;
  std::vector<Tag> ignored_;

  Ref<Rigid> rigid_;
  Area** weak_pointer_ = nullptr;
  double skin_ = 0;
  double friction_ = 0.3;
  double bounce_ = 0;
  std::uint32_t shape_version_ = 0;
  std::uint32_t settings_version_ = 0;
};

}  // namespace gmr::physics
