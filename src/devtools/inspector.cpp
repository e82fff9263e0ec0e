#include "devtools/inspector.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr double bar_width = 2;
constexpr double graph_height = 80;
constexpr double text_size = 15;
constexpr double row = 18;
constexpr double margin = 8;
constexpr double budget = 1.0 / 60;

struct Part {
  const char* name;
  double FrameTimes::*seconds;
  Color color;
};

constexpr std::array<Part, 3> parts{{{"update", &FrameTimes::update, theme::blue},
                                     {"draw", &FrameTimes::draw, theme::green},
                                     {"collection", &FrameTimes::collection, theme::yellow}}};

double milliseconds(double seconds) { return std::round(seconds * 1e5) / 100; }

}  // namespace

Inspector::Inspector(Engine& engine)
    : vm_(engine.vm()), state_(engine.state()), picker_(vm_, engine.def().project) {
  vm_.provide(*this);
  vm_.service<InputTakers>().add(
      InputTakers::Turn::developer_tools, [this](const InputEvent& event) {
        if (event.kind == InputEvent::Kind::key_down && event.key == Key::f3) toggle();
        return false;  // a game may use F3 as well
      });
  auto& phases = vm_.service<Phases>();
  phases.join("file watches", [this](double /*dt*/) { begin_game_frame(); });
  phases.join("scene draw", [this](double /*dt*/) { picker_.log().close(); });
  phases.join("inspector", [this](double /*dt*/) {
    if (!is_shown()) return;
    picker_.draw(vm_.service<Overlay>());
    draw_figures(vm_.service<Overlay>());
  });
}

void Inspector::toggle() {
  is_open_ = !is_open_;
  ruby::call(vm_, vm_.module("Internal"), "inspector_toggled", is_open_);
}

void Inspector::begin_game_frame() {
  picker_.forget();
  picker_.log().turn(shown_for_pause_.value_or(is_open_ && !state_.backstage));
}

void Inspector::frame_ended(const FrameTimes& times) {
  history_[recorded_++ % history_.size()] = times;
  has_watched_frame_ = shown_for_pause_.value_or(picker_.log().is_on());
  shown_for_pause_.reset();
}

void Inspector::draw_figures(Overlay& overlay) const {
  const auto columns = ruby::from_ruby<std::vector<std::string>>(
      vm_.mrb(), ruby::call(vm_, vm_.module("Internal"), "inspector_columns"));
  const std::string& names = columns.at(0);
  const std::string& values = columns.at(1);
  const double width = bar_width * static_cast<double>(history_.size());
  const double left = std::max(margin, overlay.size().x - width - 2 * margin);
  const double right = left + width;
  const double base = 2 * margin + graph_height;
  const double figures_top = base + margin + row * parts.size();
  overlay.fill({left - margin, margin, width + 2 * margin,
                figures_top + overlay.measure(names, text_size).y},
               theme::panel.faded(0.88));

  // The line is a frame at 60 a second, and the graph's top is two.
  const double per_second = graph_height / (2 * budget);
  overlay.fill({left, base - budget * per_second, width, 1}, theme::faint);
  for (std::size_t age = 0; age < history_.size(); ++age) {
    const FrameTimes& times = history_[(recorded_ + age) % history_.size()];
    double top = base;
    for (const Part& part : parts) {
      const double height = std::min(times.*part.seconds * per_second, top - (base - graph_height));
      top -= height;
      overlay.fill({left + bar_width * static_cast<double>(age), top, bar_width, height},
                   part.color);
    }
  }

  double y = base + margin;
  for (const Part& part : parts) {
    double sum = 0;
    double worst = 0;
    for (const FrameTimes& times : history_) {
      sum += times.*part.seconds;
      worst = std::max(worst, times.*part.seconds);
    }
    const auto frames = static_cast<double>(std::clamp<std::size_t>(recorded_, 1, history_.size()));
    overlay.write(part.name, {left, y}, text_size, part.color);
    overlay.write(text(milliseconds(sum / frames), " ms, worst ", milliseconds(worst)), {right, y},
                  text_size, theme::ink, {.align = Align::right});
    y += row;
  }
  overlay.write(names, {left, y}, text_size, theme::faint);
  overlay.write(values, {right, y}, text_size, theme::ink, {.align = Align::right});
}

}  // namespace gmr
