#include "devtools/timeline/pictures.hpp"

#include <algorithm>
#include <cmath>

namespace gmr {
namespace {

std::size_t bytes_of(Size size) { return std::size_t{4} * size.width * size.height; }

}  // namespace

Affine world_to_window(Engine& engine) {
  const Screen& screen = engine.screen();
  Affine to_screen = Affine::scaling(Vec2{1, 1} * screen.ui_scale());
  if (const Camera* camera = engine.vm().service<Graphics>().current_camera()) {
    // Reading the target counts as a use of the camera, which the game must not notice.
    const int idle_frames = camera->idle_frames;
    to_screen = camera->to_screen() * Affine::translation(-camera->target());
    camera->idle_frames = idle_frames;
  }
  return screen.window_to_screen().inverse().value_or(Affine{}) * to_screen;
}

void take_picture(Picture& picture, Engine& engine, Renderer& owner, std::size_t bytes) {
  const Size pixels = engine.screen().pixels();
  const double scale =
      std::min(std::sqrt(static_cast<double>(bytes) / static_cast<double>(bytes_of(pixels))), 1.0);
  const Size size{std::max(static_cast<int>(pixels.width * scale), 1),
                  std::max(static_cast<int>(pixels.height * scale), 1)};
  if (!picture.image || picture.image->size() != size) picture.image = owner.new_picture(size);
  engine.renderer().copy_window(*picture.image);
  picture.window = engine.screen().window();
  picture.world_to_window = world_to_window(engine);
  picture.is_full_size = size == pixels;
}

bool Pictures::is_over_limit() const {
  std::size_t bytes = 0;
  for (const auto& [frame, picture] : by_frame_) bytes += bytes_of(picture.image->size());
  return bytes > most_bytes_ && by_frame_.size() > 2;
}

void Pictures::add_to_run(std::int64_t frame, Engine& engine, std::size_t count) {
  take_picture(by_frame_[frame], engine, owner_, most_bytes_ / count);
  while (is_over_limit()) {
    const auto first = by_frame_.begin();
    const auto last = std::prev(by_frame_.end());
    by_frame_.erase(frame - first->first > last->first - frame ? first : last);
  }
}

void Pictures::add_to_series(std::int64_t frame, Engine& engine, std::size_t count) {
  take_picture(by_frame_[frame], engine, owner_, most_bytes_ / count);
  // The gap that a picture would leave, against its age.
  const auto worth = [&](auto it) {
    constexpr double recent = 600;
    return static_cast<double>(std::next(it)->first - std::prev(it)->first) /
           (recent + static_cast<double>(std::abs(frame - it->first)));
  };
  while (is_over_limit()) {
    auto least = std::next(by_frame_.begin());
    for (auto it = least; std::next(it) != by_frame_.end(); ++it) {
      if (worth(it) < worth(least)) least = it;
    }
    by_frame_.erase(least);
  }
}

void Pictures::drop_from(std::int64_t frame) {
  owner_.end_frame();  // which takes the context back from the draw thread
  by_frame_.erase(by_frame_.lower_bound(frame), by_frame_.end());
}

const Picture* Pictures::at(std::int64_t frame) const {
  const auto found = by_frame_.find(frame);
  return found != by_frame_.end() ? &found->second : nullptr;
}

std::pair<std::int64_t, const Picture*> Pictures::nearest(std::int64_t frame) const {
  if (by_frame_.empty()) return {0, nullptr};
  auto it = by_frame_.lower_bound(frame);
  if (it == by_frame_.end() ||
      (it != by_frame_.begin() && frame - std::prev(it)->first < it->first - frame)) {
    --it;
  }
  return {it->first, &it->second};
}

}  // namespace gmr
