#include "simple_world.hpp"

#include "geometry/contact.hpp"

namespace gmr::bench {

using namespace physics;

SimpleWorld::SimpleWorld(const Scene& scene, int tiles, Strategy strategy)
    : scene_(scene),
      strategy_(strategy),
      tile_shape_(scene.tile_shape()),
      probe_shape_(Scene::probe_shape()) {
  Node& level = add(nullptr, {}, nullptr);
  for (int i = 0; i < tiles; ++i) add(&level, Scene::tile_position(i, tiles), &tile_shape_);
  for (int i = 0; i < scene.probes; ++i) {
    probes_.push_back(&add(nullptr, Scene::probe_position(i, 0), &probe_shape_));
  }
}

SimpleWorld::Node& SimpleWorld::add(Node* parent, Vec2 position, const Shape* shape) {
  Node& node = nodes_.emplace_back();
  node.parent = parent;
  node.shape = shape;
  if (parent != nullptr) parent->children.push_back(&node);
  write(node, Affine::translation(position));
  return node;
}

void SimpleWorld::write(Node& node, const Affine& local) {
  node.local = local;
  if (strategy_ == Strategy::dirty_flags) flag(node);
}

void SimpleWorld::flag(Node& node) {
  if (node.dirty) return;
  node.dirty = true;
  dirty_.push_back(&node);
  for (Node* child : node.children) flag(*child);
}

void SimpleWorld::recalculate(Node& node) {
  if (strategy_ == Strategy::always) {
    node.world = node.local;
    for (const Node* above = node.parent; above != nullptr; above = above->parent) {
      node.world = above->local * node.world;
    }
  } else {
    node.world = node.parent != nullptr ? node.parent->world * node.local : node.local;
  }
  node.dirty = false;
  if (node.shape == nullptr) return;
  node.world_shape.place(*node.shape, node.world);
  ++area_updates_;
}

const WorldShape& SimpleWorld::read(Node& node) {
  if (strategy_ == Strategy::always) recalculate(node);
  return node.world_shape;
}

// A leaf has room for moves like its last, as in the engine.
void SimpleWorld::refresh(Node& node) {
  recalculate(node);
  if (node.parent == nullptr) return;
  const Box before = std::exchange(node.box, node.world_shape.bounds());
  if (node.leaf == BoxTree::none) {
    node.fat_bounds = node.box;
  } else if (node.fat_bounds.encloses(node.box)) {
    return;
  } else {
    tiles_.remove(node.leaf);
    node.fat_bounds = fattened(node.box, node.box.center() - before.center());
  }
  node.leaf = tiles_.insert(node.fat_bounds, {}, node);
}

int SimpleWorld::count_overlaps(Node& probe, BoxTree::Id under) {
  const BoxTree::Node& branch = tiles_[under];
  if (!branch.box.touches(probe.world_shape.bounds())) return 0;
  if (branch.is_leaf())
    return overlap(read(probe), read(static_cast<Node&>(*branch.entry))) ? 1 : 0;
  return count_overlaps(probe, branch.children[0]) + count_overlaps(probe, branch.children[1]);
}

int SimpleWorld::play(int frame) {
  if (scene_.level_turns) {
    write(nodes_.front(), Affine::placing({}, Vec2::from_angle(Scene::level_rotation(frame))));
  }
  for (int i = 0; scene_.probes_move && i < scene_.probes; ++i) {
    write(*probes_[i], Affine::translation(Scene::probe_position(i, frame)));
  }

  // Without flags, nothing says which leaves of the tree are out of date.
  if (strategy_ == Strategy::dirty_flags) {
    for (Node* node : dirty_) refresh(*node);
    dirty_.clear();
  } else {
    for (Node& node : nodes_) refresh(node);
  }

  int overlaps = 0;
  for (Node* probe : probes_) overlaps += count_overlaps(*probe, tiles_.root());
  return overlaps;
}

}  // namespace gmr::bench
