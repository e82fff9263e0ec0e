#pragma once

#include <list>

#include "modules/graphics/sprite.hpp"

namespace gmr {

// A transform's node in SpriteTrees. It keeps its sprites and child branches alive, so that what is
// drawn never depends on the collector. It deletes itself once it has neither, or with its
// transform.
class Branch final : public TransformWatcher {
 public:
  explicit Branch(Transform& transform) : TransformWatcher(transform, &watcher_kind<Branch>) {}
  static Branch* of(const Transform& transform) { return transform.watcher<Branch>(); }
  // Makes the branches that are missing, up to the root.
  static Branch& grow(Transform& transform);

  void add(Sprite& sprite);
  // Takes a sprite off its own transform, or else off `root` or what is below that. This may
  // destroy branches.
  static void remove(const Sprite& sprite, const Transform& root);

  void trace(Tracer& tracer) const override;

 private:
  friend class SpriteTrees;

  struct Leaf final : ShapeWatch {
    Leaf(Branch& branch, Sprite& sprite) : branch(branch), sprite(&sprite) { watch(&sprite); }
    void on_shape_changed() override { outdate(&branch); }
    bool collides() const override { return false; }

    Branch& branch;
    Ref<Sprite> sprite;
    std::list<Leaf>::iterator place;
  };

  void will_move() override { outdate(parent_); }
  void parallax_changed() override { outdate(parent_); }
  void transform_destroyed() override { delete this; }
  void parent_changed() override;
  void origin_changed() override { outdate(this); }

  static void outdate(Branch* branch);
  static void prune(Branch* branch);
  void join(Branch& parent);
  void leave();
  // From its sprites, and from its children, which are measured already.
  void measure(double pixels_per_unit);

  Branch* parent_ = nullptr;
  Branch* last_child_ = nullptr;
  Branch* previous_ = nullptr;
  Branch* next_ = nullptr;
  std::list<Leaf> leaves_;
  // The reach is `spread_` units plus `image_reach_` pixels of an image, whose size in units
  // depends on the camera.
  double spread_ = 0;
  double image_reach_ = 0;
  // The epoch of those two, or 0. No branch above an outdated one is measured.
  std::uint32_t measured_ = 0;
};

}  // namespace gmr
