// The engine's world areas beside the three usual strategies. docs/areas-design.md has the results.

#include <benchmark/benchmark.h>

#include <string>

#include "lifetime/running_things.hpp"
#include "modules/physics/world.hpp"
#include "simple_world.hpp"

namespace gmr::bench {
namespace {

using namespace physics;

constexpr int warm_up_frames = 20;
constexpr int timed_frames = 200;

class EngineWorld {
 public:
  EngineWorld(const Scene& scene, int tiles) : scene_(scene) {
    constexpr Tag tile = 1;
    constexpr Tag probe = 2;
    Transform& level = transforms_.emplace_back(hierarchy_);
    for (int i = 0; i < tiles; ++i) {
      Area& area = add(&level, Scene::tile_position(i, tiles), scene.tile_shape(), tile);
      if (scene.coins) area.listen({EventKind::stay, probe, {}, false});
    }
    for (int i = 0; i < scene.probes; ++i) {
      Area& area = add(nullptr, Scene::probe_position(i, 0), Scene::probe_shape(), probe);
      if (!scene.coins) area.listen({EventKind::stay, tile, {}, false});
      probes_.push_back(&area.transform());
    }
  }

  int play(int frame) {
    if (scene_.level_turns) transforms_.front().set_rotation(Scene::level_rotation(frame));
    for (int i = 0; scene_.probes_move && i < scene_.probes; ++i) {
      probes_[i]->set_position(Scene::probe_position(i, frame));
    }
    int overlaps = 0;
    world_.run_events([&](Area&, const Listener&, Area&, const auto&) { ++overlaps; });
    return overlaps;
  }
  std::int64_t area_updates() const { return world_.area_updates(); }

 private:
  Area& add(Transform* parent, Vec2 at, const Shape& shape, Tag tag) {
    Transform& transform =
        transforms_.emplace_back(hierarchy_, TransformDef{.x = at.x, .y = at.y, .parent = parent});
    Area& area = areas_.emplace_back(world_, transform, shape);
    area.set_tags({tag});
    things_.start(area, {});
    area.begin();
    return area;
  }

  Scene scene_;
  TransformWorld hierarchy_;
  World world_;
  RunningThings things_;
  std::deque<Transform> transforms_;
  std::deque<Area> areas_;
  std::vector<Transform*> probes_;
};

// The same count of overlaps shows that the strategies did the same work.
template <class Played>
void measure(benchmark::State& state, Played&& world) {
  int frame = 0;
  while (frame < warm_up_frames) world.play(frame++);
  const std::int64_t updates_before = world.area_updates();
  double overlaps = 0;
  while (state.KeepRunning()) overlaps += world.play(frame++);
  state.counters["overlaps"] = overlaps;
  state.counters["updates/frame"] =
      static_cast<double>(world.area_updates() - updates_before) / timed_frames;
}

void compare(const std::string& name, const Scene& scene, int tiles) {
  const auto add = [&](const char* strategy, auto run) {
    const std::string full_name = name + "/" + std::to_string(tiles) + "/" + strategy;
    benchmark::RegisterBenchmark(full_name.c_str(), run)
        ->Iterations(timed_frames)
        ->Unit(benchmark::kMicrosecond);
  };
  const auto simple = [=](Strategy strategy) {
    return [=](benchmark::State& state) { measure(state, SimpleWorld(scene, tiles, strategy)); };
  };
  add("always", simple(Strategy::always));
  add("fixed_point", simple(Strategy::fixed_point));
  add("dirty_flags", simple(Strategy::dirty_flags));
  add("gmr", [=](benchmark::State& state) { measure(state, EngineWorld(scene, tiles)); });
}

}  // namespace
}  // namespace gmr::bench

int main(int argc, char** argv) {
  using gmr::bench::compare;
  compare("still", {}, 10'000);
  compare("movers", {.probes_move = true}, 10'000);
  for (const int tiles : {1'024, 10'000, 100'000}) compare("turning", {.level_turns = true}, tiles);
  compare("coins", {.probes = 1, .level_turns = true, .coins = true}, 10'000);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
