#include "devtools/timeline/transform_path.hpp"

#include <algorithm>
#include <set>

#include "devtools/timeline/pictures.hpp"
#include "modules/transform/transform.hpp"

namespace gmr {
namespace {

// Each once, by its shortest name, which is worked out only if it is asked for.
void each_transform(Engine& engine,
                    FunctionRef<void(const Transform&, FunctionRef<std::string()>)> visit) {
  constexpr std::size_t most_values = 20'000;
  constexpr std::size_t widest = 500;
  engine.vm().protect([&] {
    const auto walk = engine.walk_state(most_values, widest);
    std::set<const Transform*> seen;
    for (int place = 0; place < std::ssize(walk); ++place) {
      const Transform* transform = transform_in(walk[place].value);
      if (transform == nullptr || !seen.insert(transform).second) continue;
      visit(*transform, [&] { return engine.game_state().path_to(walk, place); });
    }
  });
}

}  // namespace

bool TransformPath::choose(std::string name) {
  if (name == name_) return false;
  clear();
  name_ = std::move(name);
  return true;
}

bool TransformPath::choose_next(Engine& engine, int direction) {
  std::vector<std::string> names{""};
  each_transform(engine, [&](const Transform& /*it*/, auto name) { names.push_back(name()); });
  const auto count = std::ssize(names);
  const auto now = (std::ranges::find(names, name_) - names.begin()) % count;
  return choose(names[(now + direction + count) % count]);
}

bool TransformPath::choose_near(Engine& engine, Vec2 in_window) {
  const Affine to_window = world_to_window(engine);
  double reach = 60;
  std::string nearest = name_;
  each_transform(engine, [&](const Transform& transform, auto name) {
    const double distance = (to_window.point(transform.world_position()) - in_window).length();
    if (distance >= reach) return;
    reach = distance;
    nearest = name();
  });
  return choose(nearest);
}

void TransformPath::sample(Engine& engine, std::int64_t frame) {
  if (name_.empty()) return;
  const bool follows = frame == last_frame_ + 1 && last_seen_ != nullptr;
  const void* found = nullptr;
  each_transform(engine, [&](const Transform& transform, auto name) {
    if (found != nullptr || (follows ? &transform != last_seen_ : name() != name_)) return;
    found = &transform;
    points_[frame] = transform.world_position();
  });
  last_seen_ = found;
  last_frame_ = frame;
}

void TransformPath::start_again() {
  if (!points_.empty()) before_ = std::move(points_);
  points_.clear();
}

void TransformPath::clear() {
  points_.clear();
  before_.clear();
  last_seen_ = nullptr;
}

}  // namespace gmr
