// The number by which a replay is compared with its recording.

#include "engine/engine.hpp"
#include "modules/graphics/sprite.hpp"
#include "script/stdlib/stdlib.hpp"

namespace gmr {

std::vector<ruby::GameState::Found> Engine::walk_state(std::size_t most, std::size_t widest) {
  return game_state_->walk(ruby::call(vm_, vm_.module("Internal"), "state_roots"), most, widest);
}

const Transform* transform_in(mrb_value value) {
  const Sprite* sprite = ruby::native<Sprite>(value);
  return sprite != nullptr ? &sprite->transform() : ruby::native<Transform>(value);
}

// Recordings hold the result, so a change to what goes into it needs a new version of them.
std::uint32_t Engine::checksum() {
  constexpr std::size_t most_values = 2000;
  constexpr std::size_t widest = 48;
  ruby::Checksum sum;
  const auto add = [&](Vec2 point) {
    sum.add(point.x);
    sum.add(point.y);
  };
  sum.add(clock_.elapsed());
  add(screen_.window().vec());
  sum.add(ruby::peek_random(vm_.mrb()));
  if (game_state_ == nullptr) return sum.value();
  vm_.protect([&] {
    for (const auto& found : walk_state(most_values, widest)) {
      sum.add(vm_.mrb(), found.value);
      if (const Vec2* point = ruby::native<Vec2>(found.value)) add(*point);
      if (const Transform* transform = transform_in(found.value)) {
        add(transform->position());
        sum.add(transform->rotation());
      }
    }
  });
  return sum.value();
}

}  // namespace gmr
