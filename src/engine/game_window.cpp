#include "engine/game_window.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "engine/recorded_files.hpp"

namespace gmr {
namespace {

// Reads a width and a height, and moves `words` past them. A recording may hold anything.
Size take_size(const char*& words) {
  char* end = nullptr;
  const auto side = [&] {
    const double number = std::strtod(words, &end);
    words = end;
    return number >= 1 ? static_cast<int>(std::min(number, 16384.0)) : 1;
  };
  return {side(), side()};
}

}  // namespace

GameWindow::GameWindow(Window& window, Readings& readings, const RunState& state)
    : window_(window), readings_(readings), state_(state), size_(window.size()) {
  const std::string answer =
      readings.read("window", [&] { return text(size_.width, " ", size_.height); });
  const char* words = answer.c_str();
  if (const Size recorded = take_size(words); recorded != size_) set_size(recorded);
}

void GameWindow::come_on_stage() {
  if (title_) window_.set_title(*title_);
  window_.set_cursor_visible(cursor_visible_);
}

Size GameWindow::pixels() const {
  const Size pixels = window_.pixels();
  if (!state_.backstage) return pixels;
  const Size real = window_.size();
  return {size_.width * pixels.width / std::max(real.width, 1),
          size_.height * pixels.height / std::max(real.height, 1)};
}

void GameWindow::set_size(Size size) {
  size_ = size;
  if (!state_.backstage) window_.set_size(size);
}

void GameWindow::set_title(const std::string& title) {
  title_ = title;
  if (!state_.backstage) window_.set_title(title);
}

bool GameWindow::fullscreen() const {
  return readings_.read("fullscreen",
                        [&] { return std::string(window_.fullscreen() ? "yes" : "no"); }) == "yes";
}

void GameWindow::set_fullscreen(bool on) {
  if (!state_.backstage) window_.set_fullscreen(on);
}

void GameWindow::set_cursor_visible(bool visible) {
  cursor_visible_ = visible;
  if (!state_.backstage) window_.set_cursor_visible(visible);
}

std::vector<Monitor> GameWindow::monitors() const {
  const std::string answer = readings_.read("monitors", [&] {
    std::vector<std::string> lines;
    for (const auto& [name, size, rate] : window_.monitors()) {
      lines.push_back(text(size.width, " ", size.height, " ", rate, " ", name));
    }
    return joined_names(lines);
  });
  std::vector<Monitor> monitors;
  for (const std::string& line : split_names(answer)) {
    const char* words = line.c_str();
    const Size size = take_size(words);
    char* name = nullptr;
    const double rate = std::strtod(words, &name);
    monitors.push_back({*name == ' ' ? name + 1 : name, size, std::min(rate, 1e6)});
  }
  return monitors;
}

void GameWindow::rumble(int pad, double strength, double seconds) {
  if (!state_.backstage) window_.rumble(pad, strength, seconds);
}

}  // namespace gmr
