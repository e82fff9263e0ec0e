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

void Inspector::draw(Overlay& overlay, std::string_view names, std::string_view values) const {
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
