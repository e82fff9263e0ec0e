#include "modules/transform/transform.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <random>

#include "base/error.hpp"

namespace gmr {
namespace {

using Nodes = std::vector<std::unique_ptr<Transform>>;

// World values by their definition, with nothing cached.
struct Reference {
  explicit Reference(const Transform& node) {
    if (node.parent() != nullptr) *this = Reference(*node.parent());
    rotation += (scale.x < 0) != (scale.y < 0) ? -node.rotation() : node.rotation();
    matrix =
        matrix * Affine::placing(node.position(), Vec2::from_angle(node.rotation()), node.scale());
    scale = scale * node.scale();
    z += node.z();
    parallax *= node.parallax();
  }

  Affine matrix;
  Vec2 scale{1, 1};
  double rotation = 0;
  double z = 0;
  double parallax = 1;
};

bool is_at_or_above(const Transform* node, const Transform* below) {
  return below != nullptr && (below == node || is_at_or_above(node, below->parent()));
}

Nodes chain(TransformWorld& world, int length) {
  Nodes links;
  for (int i = 0; i < length; ++i) {
    const TransformDef def{.x = 1, .parent = i > 0 ? links.back().get() : nullptr};
    links.push_back(std::make_unique<Transform>(world, def));
  }
  return links;
}

TEST(Transform, ReadsAreCurrentAfterWritesAtAnyLevelOfSeveralChains) {
  std::mt19937 random(7);
  TransformWorld world;
  std::vector<std::unique_ptr<Transform>> nodes;
  for (std::size_t i = 0; i < 60; ++i) {
    nodes.push_back(std::make_unique<Transform>(
        world, TransformDef{.parent = i < 3 ? nullptr : nodes[i - 3].get()}));
  }
  for (int round = 0; round < 50'000; ++round) {
    const std::size_t index = random() % nodes.size();
    Transform& node = *nodes[index];
    if (random() % 40 == 0) {
      node.set_parent(index > 0
                          ? nodes[index - 1 - random() % std::min<std::size_t>(index, 4)].get()
                          : nullptr);
    } else if (random() % 3 == 0) {
      node.set_x(static_cast<double>(random() % 100));
    } else {
      double x = 0;
      for (const Transform* above = &node; above != nullptr; above = above->parent())
        x += above->x();
      ASSERT_EQ(node.world_position().x, x) << round;
    }
  }
}

TEST(Transform, ReadsMatchARecomputationAfterRandomEdits) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    TransformWorld world;
    const Nodes nodes = chain(world, 24);
    const auto any = [&] { return nodes[random() % nodes.size()].get(); };
    const auto number = [&] { return static_cast<int>(random() % 9 - 4) / 2.0; };
    for (int step = 0; step < 3000; ++step) {
      Transform& node = *any();
      switch (random() % 9) {
        case 0: node.set_position({number(), number()}); break;
        case 1: node.set_rotation(number() * 75); break;
        case 2: node.set_scale({number(), number()}); break;
        case 3: node.set_z(number()); break;
        case 4: node.set_parallax(number()); break;
        case 5: {
          Transform* parent = random() % 8 == 0 ? nullptr : any();
          if (is_at_or_above(&node, parent)) {
            ASSERT_THROW(node.set_parent(parent), Error);
          } else {
            node.set_parent(parent);
          }
          break;
        }
        case 6:
          ASSERT_EQ(node.world_z(), Reference(node).z);
          ASSERT_EQ(node.world_parallax(), Reference(node).parallax);
          break;
        default:
          ASSERT_TRUE(node.world_matrix() == Reference(node).matrix);
          ASSERT_TRUE(node.world_scale() == Reference(node).scale);
          ASSERT_EQ(node.world_rotation(), Reference(node).rotation);
      }
    }
  }
}

TEST(Transform, OnlyWhatChangedAndIsReadIsRecomputed) {
  TransformWorld world;
  const Nodes links = chain(world, 10);
  links.back()->world_matrix();
  const auto before = world.updates();
  const auto version = links[2]->world_version();

  links[0]->set_x(1);
  links[5]->set_x(2);
  links[7]->world_matrix();
  EXPECT_EQ(world.updates() - before, 3);
  EXPECT_EQ(links[2]->world_version(), version);
}

TEST(Transform, ALongRopeIsWrittenAndReadLinkByLink) {
  TransformWorld world;
  const Nodes links = chain(world, 200'000);
  for (const auto& link : links) {
    link->set_x(2);
    link->world_matrix();
  }
  EXPECT_EQ(links.back()->world_position().x, 400'000);
  EXPECT_EQ(world.updates(), 200'000);
}

TEST(Transform, AFamilyCanBeDestroyedInAnyOrder) {
  TransformWorld world;
  Nodes nodes = chain(world, 50);
  for (std::size_t i = 1; i < nodes.size(); ++i) nodes[i]->set_parent(nodes[i / 3].get());
  std::shuffle(nodes.begin(), nodes.end(), std::mt19937(1));
  nodes.clear();
  EXPECT_EQ(world.live(), 0);
}

}  // namespace
}  // namespace gmr
