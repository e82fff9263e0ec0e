#pragma once

#include <deque>

#include "geometry/world_shape.hpp"
#include "modules/physics/index/space.hpp"
#include "scene.hpp"

namespace gmr::bench {

// The three usual ways to keep world areas.
enum class Strategy : std::uint8_t {
  always,       // whenever one is read
  fixed_point,  // all of them, once a frame
  dirty_flags,  // a write flags all that is below it
};

// Plays a scene by one of them. To compare the strategies and nothing else, it has the engine's own
// tree and narrow phase, and always searches from the probes, which are the fewer.
class SimpleWorld {
 public:
  SimpleWorld(const Scene& scene, int tiles, Strategy strategy);
  // Returns how many pairs overlap.
  int play(int frame);
  std::int64_t area_updates() const { return area_updates_; }

 private:
  struct Node : physics::Entry {
    Node* parent = nullptr;
    std::vector<Node*> children;
    Affine local;
    Affine world;
    const physics::Shape* shape = nullptr;
    physics::WorldShape world_shape;
    bool dirty = false;
  };

  Node& add(Node* parent, Vec2 position, const physics::Shape* shape);
  void write(Node& node, const Affine& local);
  void flag(Node& node);
  void recalculate(Node& node);
  const physics::WorldShape& read(Node& node);
  void refresh(Node& node);
  int count_overlaps(Node& probe, physics::BoxTree::Id under);

  Scene scene_;
  Strategy strategy_;
  physics::Shape tile_shape_;
  physics::Shape probe_shape_;
  std::deque<Node> nodes_;  // parents first
  std::vector<Node*> probes_;
  std::vector<Node*> dirty_;
  physics::BoxTree tiles_;
  std::int64_t area_updates_ = 0;
};

}  // namespace gmr::bench
