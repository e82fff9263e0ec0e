#include <gtest/gtest.h>

#include <set>

#include "modules/physics/stage.hpp"
#include "modules/tilemap/maps.hpp"

namespace gmr::physics {
namespace {

constexpr Tag tile = 1;
constexpr Tag player = 2;

// Edits a random scene, and holds the world to a reference that remembers and indexes nothing.
class RandomScene : public Stage {
 public:
  explicit RandomScene(unsigned seed) : dice_(seed) {
    std::mt19937 random(seed);
    map_ = &keep(random_map(random, 5, 3));
    scope_ = &keep(std::make_unique<Scope>());
    things.set_active(*scope_, true);
    world.set_pixels_per_unit(8);
    for (int i = 0; i < 6; ++i) add_node();
    for (int i = 0; i < 90; ++i) add_area();
  }
  RandomScene(const RandomScene&) = delete;
  RandomScene& operator=(const RandomScene&) = delete;
  // The collector keeps to no order.
  ~RandomScene() {
    while (!objects.empty()) objects.erase(objects.begin() + dice_.below(objects.size()));
  }

  void edit() {
    // The first few nodes are the ones with many areas below them.
    Transform& node = *nodes_[dice_.below(dice_.one_in(2) ? 6 : nodes_.size())];
    Area& area = *areas_[dice_.below(areas_.size())];
    switch (dice_.below(20)) {
      case 0: return node.set_position(dice_.point(6));
      case 1: return node.set_rotation(dice_.between(0, 360));
      case 2: return node.set_scale(dice_.scale());
      case 3: return reparent(node);
      case 4: return area.set_outline(outline());
      case 5: return area.set_offset(dice_.point(1));
      case 6: return area.set_scale(dice_.scale());
      case 7: return area.set_tags(tags());
      case 8: return area.set_ignored(dice_.one_in(3) ? tags() : std::vector<Tag>{});
      case 9: return area.set_enabled(!area.enabled());
      case 10: return area.set_transform(node);
      case 11: return area.end();
      case 12: return add_area();
      case 13: return listen(area);
      case 14: return put(*map_, dice_.below(5), dice_.below(5), Cell(dice_.one_in(2) ? 0 : -1));
      case 15: return things.set_active(*scope_, !scope_->active());
      case 16: return node.set_rotation(node.rotation() + dice_.between(-3, 3));
      default: return node.set_position(node.position() + dice_.point(0.15));
    }
  }

  void check_queries() {
    const std::vector<WorldShape> shapes = fresh_shapes();
    const Tag tag = dice_.below(3);
    const Vec2 point = dice_.point(8);
    const Vec2 to = dice_.point(8);
    const Shape region = mapped(dice_.shape(), Affine::translation(point));
    std::vector<Area*> at;
    std::vector<Area*> within;
    double nearest = -1;
    for (std::size_t i = 0; i < areas_.size(); ++i) {
      if (!counts(*areas_[i]) || !areas_[i]->has_tag(tag)) continue;
      if (contains(shapes[i], point)) at.push_back(areas_[i]);
      if (overlap(WorldShape(region), shapes[i])) within.push_back(areas_[i]);
      const auto entry =
          ray_entry(shapes[i], point, (to - point).normalized(), point.distance_to(to));
      if (entry && (nearest < 0 || entry->distance < nearest)) nearest = entry->distance;
    }
    ASSERT_EQ(world.at(point, tag), at);
    ASSERT_EQ(world.within(region, tag), within);
    const auto hit = world.raycast(point, to, tag);
    ASSERT_NEAR(hit ? hit->distance : -1, nearest, 1e-9);

    const unsigned i = dice_.below(areas_.size());
    ASSERT_NEAR(areas_[i]->world_shape().bounds().low.distance_to(shapes[i].bounds().low), 0, 1e-9);
    ASSERT_NEAR(areas_[i]->world_shape().bounds().half_perimeter(),
                shapes[i].bounds().half_perimeter(), 1e-9);
  }

  void check_events() {
    const std::vector<WorldShape> shapes = fresh_shapes();
    std::set<Meeting> now;
    for (std::size_t i = 0; i < areas_.size(); ++i) {
      const Area& area = *areas_[i];
      if (area.listeners().empty() || !counts(area)) continue;
      for (std::size_t j = 0; j < areas_.size(); ++j) {
        const Area& other = *areas_[j];
        if (i == j || !overlap(shapes[i], shapes[j]) || !counts(other) || area.ignores(other))
          continue;
        for (const Listener& listener : area.listeners()) {
          if (other.has_tag(listener.tag)) now.insert({&area, &other, listener.tag});
        }
      }
    }
    // An area that is paused hears nothing, and takes up where it left off.
    for (const Meeting& meeting : touching_) {
      if (!std::get<0>(meeting)->runs()) now.insert(meeting);
    }

    std::multiset<std::pair<EventKind, Meeting>> expected;
    const auto expect = [&](EventKind kind, const Meeting& meeting) {
      const auto [area, other, tag] = meeting;
      for (const Listener& listener : area->listeners()) {
        if (area->runs() && listener.kind == kind && listener.tag == tag) {
          expected.insert({kind, meeting});
        }
      }
    };
    for (const Meeting& meeting : now) {
      if (!touching_.contains(meeting)) expect(EventKind::enter, meeting);
      expect(EventKind::stay, meeting);
    }
    for (const Meeting& meeting : touching_) {
      if (!now.contains(meeting)) expect(EventKind::exit, meeting);
    }
    touching_ = now;

    heard.clear();
    step();
    std::multiset<std::pair<EventKind, Meeting>> got;
    for (const Heard& h : heard) got.insert({h.kind, {h.area, h.other, h.tag}});
    ASSERT_EQ(got, expected);
  }

  Dice& dice() { return dice_; }

 private:
  using Meeting = std::tuple<const Area*, const Area*, Tag>;

  static bool counts(const Area& area) { return area.runs() && area.enabled(); }

  std::vector<WorldShape> fresh_shapes() {
    std::vector<WorldShape> shapes(areas_.size());
    for (std::size_t i = 0; i < areas_.size(); ++i) {
      Area& area = *areas_[i];
      Affine matrix = Affine::translation(area.offset()) * Affine::scaling(area.scale());
      for (const Transform* node = &area.transform(); node != nullptr; node = node->parent()) {
        matrix = node->local_matrix() * matrix;
      }
      const Outline outline = area.outline();
      if (const auto* shape = std::get_if<Shape>(&outline)) {
        shapes[i].place(*shape, matrix);
      } else {
        shapes[i].place(*map_, matrix);
      }
    }
    return shapes;
  }

  Transform* some_parent() {
    if (nodes_.empty() || dice_.one_in(6)) return nullptr;
    return nodes_[dice_.below(dice_.one_in(5) ? nodes_.size()
                                              : std::min<std::size_t>(4, nodes_.size()))];
  }
  Transform& add_node() {
    const Vec2 at = dice_.point(nodes_.size() < 6 ? 2 : 7);
    return *nodes_.emplace_back(&transform({.x = at.x, .y = at.y, .parent = some_parent()}));
  }
  void reparent(Transform& node) {
    Transform* parent = some_parent();
    for (const Transform* above = parent; above != nullptr; above = above->parent()) {
      if (above == &node) return;
    }
    node.set_parent(parent);
  }
  Outline outline() { return dice_.one_in(30) ? Outline(map_) : Outline(dice_.shape()); }
  std::vector<Tag> tags() {
    return dice_.one_in(3) ? std::vector<Tag>{} : std::vector{1 + dice_.below(2)};
  }
  void add_area() {
    const RunningThings::Enter enter(things, dice_.one_in(5) ? scope_ : nullptr);
    Transform& node = dice_.one_in(6) ? *nodes_[dice_.below(nodes_.size())] : add_node();
    const Outline shape = outline();
    areas_.push_back(&area(node, shape, tags()));
    if (dice_.one_in(2)) listen(*areas_.back());
  }
  void listen(Area& area) {
    if (!area.live()) return;
    const Tag tag = dice_.below(3);
    area.listen({EventKind::enter, tag, {}, false});
    area.listen({dice_.one_in(8) ? EventKind::stay : EventKind::exit, tag, {}, false});
  }

  Dice dice_;
  Tilemap* map_;
  Scope* scope_;
  std::vector<Transform*> nodes_;
  std::vector<Area*> areas_;
  std::set<Meeting> touching_;
};

TEST(World, MatchesBruteForceOnRandomEdits) {
  std::size_t most_spaces = 0;
  for (unsigned seed = 1; seed <= 12; ++seed) {
    RandomScene scene(seed);
    for (int frame = 0; frame < 100; ++frame) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
      for (unsigned edits = scene.dice().below(8); edits > 0; --edits) {
        scene.edit();
        if (scene.dice().one_in(8)) {
          ASSERT_NO_FATAL_FAILURE(scene.check_queries());
        }
      }
      ASSERT_NO_FATAL_FAILURE(scene.check_events());
      most_spaces = std::max(most_spaces, scene.world.index().space_count());
    }
  }
  EXPECT_GE(most_spaces, 4U);
}

// The work of ten frames in which a level turns under one probe.
std::int64_t work_of_turning(int side, int depth, bool tiles_listen) {
  Stage stage;
  Transform& level = stage.transform();
  Transform* floor = &level;
  for (int i = 0; i < depth; ++i) floor = &stage.transform({.parent = floor});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      Transform& at = stage.transform({.x = x - side / 2.0, .y = y - side / 2.0, .parent = floor});
      Area& area = stage.area(at, Rect{0, 0, 1, 1}, {tile});
      if (tiles_listen) area.listen({EventKind::enter, player});
    }
  }
  stage.area(stage.transform({3, 0.5}), Circle{{}, 0.4}, {player}).listen({EventKind::enter, tile});
  level.set_rotation(1);
  stage.step();
  const std::int64_t before = stage.world.area_updates() + stage.transforms.updates();
  for (int frame = 0; frame < 10; ++frame) {
    level.set_rotation(level.rotation() + 5);
    stage.step();
    EXPECT_LT(stage.world.pairs().size(), 16U);
  }
  EXPECT_GT(stage.heard.size(), 3U);
  return stage.world.area_updates() + stage.transforms.updates() - before;
}

TEST(World, ATurningLevelCostsTheSameAtAnySize) {
  EXPECT_EQ(work_of_turning(10, 0, false), work_of_turning(120, 0, false));
  EXPECT_EQ(work_of_turning(10, 30, true), work_of_turning(120, 30, true));
}

// Round entries are settled without the narrow phase, and must come out as it would have them.
TEST(World, ASwarmOfCirclesHearsEveryMeeting) {
  Stage stage;
  Dice dice(7);
  std::vector<Area*> areas;
  for (int i = 0; i < 60; ++i) {
    const Circle circle{dice.point(0.3), dice.between(0.3, 1)};
    areas.push_back(
        &stage.area(stage.transform({dice.between(-6, 6), dice.between(-6, 6)}), circle));
    areas.back()->listen({EventKind::enter});
    areas.back()->listen({EventKind::exit});
  }
  std::set<std::pair<const Area*, const Area*>> touching;
  for (int frame = 0; frame < 150; ++frame) {
    for (Area* area : areas) {
      if (!dice.one_in(frame % 2 == 0 ? 1 : 20)) continue;
      area->transform().set_position(area->transform().position() + dice.point(0.1));
      area->transform().set_rotation(frame);
    }
    stage.heard.clear();
    stage.step();
    for (const Stage::Heard& heard : stage.heard) {
      const std::pair pair{heard.area, heard.other};
      ASSERT_TRUE(heard.kind == EventKind::enter ? touching.insert(pair).second
                                                 : touching.erase(pair) == 1);
    }
    for (Area* a : areas) {
      for (Area* b : areas) ASSERT_EQ(touching.contains({a, b}), World::overlaps(*a, *b)) << frame;
    }
  }
}

TEST(World, AReloadReplacesTheListenersOfAnEarlierBoot) {
  Stage stage;
  Area& area = stage.area(stage.transform(), Circle{{}, 1});
  for (const Generation boot : {1, 1, 0, 2, 2, 3, 3})
    area.listen({EventKind::enter, tile, {{}, boot}});
  EXPECT_EQ(area.listeners().size(), 3U);
}

TEST(World, TheSelfCheckFindsAnEntryOutsideItsLeaf) {
  if (!checks_on) GTEST_SKIP() << "a release build has no self-checks";
  Stage stage;
  Area& area = stage.area(stage.transform(), Circle{{}, 1});
  stage.world.index().settle();
  stage.world.index().validate();
  area.entry.box = area.entry.box.moved({100, 0});
  EXPECT_DEATH(stage.world.index().validate(), "self-check");
}

TEST(World, ALongRopeNestsFewSpaces) {
  Stage stage;
  std::vector<Transform*> links{&stage.transform()};
  for (int i = 0; i < 30'000; ++i) {
    links.push_back(&stage.transform({.x = 1, .parent = links.back()}));
    stage.area(*links.back(), Circle{{}, 0.4});
  }
  for (int round = 1; round <= 3; ++round) {
    for (Transform* link : links) link->set_y(round);
    EXPECT_EQ(stage.world.at(links.back()->world_position(), any_tag).size(), 1U);
  }
  EXPECT_LT(stage.world.index().space_count(), 40U);
}

TEST(World, TheTreeStaysShallowWhateverTheOrder) {
  for (const double spacing : {0.0, 1.0}) {
    BoxTree tree;
    Entry entry;
    for (int i = 0; i < 20'000; ++i)
      tree.insert({{i * spacing, 0}, {i * spacing + 1, 1}}, {}, entry);
    EXPECT_LT(tree[tree.root()].height, 32);
  }
}

TEST(World, SurvivesNumbersThatOverflow) {
  Stage stage;
  Transform& huge = stage.transform({.rotation = 30, .scale_x = 1e200, .scale_y = 1e200});
  Dice dice(1);
  for (int i = 0; i < 40; ++i) {
    Area& area = stage.solid(dice.shape(), {.x = 1e200, .scale_x = 1e200, .parent = &huge});
    area.listen({EventKind::stay});
  }
  Area& plain = stage.area(stage.transform(), Circle{{}, 1}, {player});
  Body& body = stage.body(Rect{0, 0, 1, 1}, {}, {1e308, -1e308});
  for (int frame = 0; frame < 3; ++frame) {
    huge.set_rotation(frame);
    stage.step();
  }
  EXPECT_EQ(stage.world.raycast({-5, 0}, {1e308, 0}, player)->area, &plain);
  EXPECT_TRUE(position_of(body).finite());
}

}  // namespace
}  // namespace gmr::physics
