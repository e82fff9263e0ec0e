#pragma once

#include <forward_list>

#include "core/drawing/sprite.hpp"

namespace gmr {

// A transform's part in SpriteTrees. It holds its sprites and the branches below it, so that what
// is drawn never depends on the collector, and it goes away when it has neither.
class Branch final : public TransformPart {
 public:
  explicit Branch(Transform& transform) : transform_(transform) {}
  static Branch* of(const Transform& transform) { return static_cast<Branch*>(transform.part()); }
  // Makes the branches that are missing, up to the root.
  static Branch& grow(Transform& transform);

  void add(Sprite& sprite);
  // This may destroy the branch.
  bool remove(const Sprite& sprite);

  void trace(Tracer& tracer) const override;

 private:
  friend class SpriteTrees;

  struct Leaf final : ShapeWatch {
    Leaf(Branch& branch, Sprite& sprite) : branch(branch), sprite(&sprite) { watch(&sprite); }
    void on_shape_changed() override { outdate(&branch); }
    bool collides() const override { return false; }

    Branch& branch;
    Ref<Sprite> sprite;
  };

  void will_move() override { outdate(parent_); }
  void parent_changed() override;
  void origin_changed() override { outdate(this); }

  static void outdate(Branch* branch);
  static void prune(Branch* branch);
  void join(Branch& parent);
  void leave();
  // From its sprites, and from its children, which are measured already.
  void measure(double pixels_per_unit);

  Transform& transform_;
  Branch* parent_ = nullptr;
  Branch* last_child_ = nullptr;
  Branch* previous_ = nullptr;
  Branch* next_ = nullptr;
  std::forward_list<Leaf> leaves_;
  // The reach is `spread_` units plus `image_reach_` pixels of an image, whose size in units
  // depends on the camera.
  double spread_ = 0;
  double image_reach_ = 0;
  // The epoch of those two, or 0. No branch above an outdated one is measured.
  std::uint32_t measured_ = 0;
};

}  // namespace gmr
