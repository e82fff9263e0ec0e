#include "engine/error_screen.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr std::size_t longest_message = 600;

// Text shrinks with a small window, but never below what can be read.
double text_size(Vec2 window) {
  return std::clamp(std::min(window.x / 42, window.y / 28), 11.0, 24.0);
}

// Writes blocks of text down the window.
struct Page {
  void write(std::string_view words, double scale, Color color) {
    y += overlay.write(words, {margin, y}, size * scale, color, {.wrap = width}).y + size * 0.2;
  }

  void write_code(const ErrorReport::SourceLine& line, const ErrorReport& error) {
    const bool at_fault = line.number == error.line;
    const double gutter = std::min(size * 2.6, width / 2);
    const TextStyle style{.wrap = width - gutter};
    const double height = overlay.measure(line.code, size, style).y + size * 0.2;
    if (at_fault)
      overlay.fill({margin / 2, y - size * 0.1, width + margin, height}, theme::dark_red);
    overlay.write(text(line.number), {margin + gutter - size * 0.8, y}, size,
                  at_fault ? theme::ink : theme::faint, {.align = Align::right});
    overlay.write(line.code, {margin + gutter, y}, size, at_fault ? theme::ink : theme::faint,
                  style);
    if (at_fault && error.length > 0) underline(line.code, error, margin + gutter, width - gutter);
    y += height;
  }

  // In a line that wraps, the place of a word is not known, so the fault is shown again below it.
  void underline(std::string_view code, const ErrorReport& error, double left, double room) {
    const auto width_of = [&](std::string_view words) {
      return overlay.measure(text(words, "|"), size, {}).x - overlay.measure("|", size, {}).x;
    };
    auto [before, fault] = error.marked(code);
    if (width_of(code) > room) {
      y += overlay.measure(code, size, {.wrap = room}).y + size * 0.2;
      overlay.write(fault, {left, y}, size, theme::ink, {});
      before = "";
    }
    const Vec2 start{left + width_of(before), y + overlay.measure("|", size, {}).y - size * 0.1};
    overlay.fill({start.x, start.y, std::max(width_of(fault), size / 2), std::max(2.0, size / 8)},
                 theme::yellow);
  }

  void skip() { y += size * 0.6; }

  Overlay& overlay;
  double size;
  double margin;
  double width;
  double y;
};

}  // namespace

void draw_error_screen(Overlay& overlay, const ErrorReport& error, std::string_view advice) {
  const Vec2 window = overlay.size();
  const double size = text_size(window);
  const double margin = std::min(size * 1.6, window.x / 24);
  Page page{overlay, size, margin, window.x - 2 * margin, margin};
  overlay.fill({0, 0, window.x, window.y}, theme::panel);

  page.write(error.class_name, 1.4, theme::red);
  page.write(error.message.substr(0, longest_message), 1.15, theme::ink);
  if (!error.hint.empty()) page.write(error.hint, 1, theme::yellow);
  page.skip();
  if (!error.file.empty()) page.write(error.place(), 1, theme::blue);
  const bool has_room = window.y - page.y > size * 12;
  for (const auto& line : error.source) {
    if (has_room || line.number == error.line) page.write_code(line, error);
  }
  page.skip();
  for (const std::string& frame : error.short_backtrace()) page.write(frame, 0.9, theme::faint);

  const double footer = overlay.measure(advice, size, {.wrap = page.width}).y + margin;
  page.y = window.y - footer + margin / 2;
  overlay.fill({0, window.y - footer, window.x, footer}, theme::panel);
  page.write(advice, 1, theme::green);
}

void draw_error_banner(Overlay& overlay, const ErrorReport& error) {
  const double size = text_size(overlay.size()) * 0.9;
  const double margin = std::min(size / 2, overlay.size().x / 24);
  const std::string words = text("Not reloaded. ", error.place(), error.file.empty() ? "" : ": ",
                                 error.message.substr(0, longest_message));
  const TextStyle style{.wrap = overlay.size().x - 2 * margin};
  overlay.fill({0, 0, overlay.size().x, overlay.measure(words, size, style).y + 2 * margin},
               theme::dark_red);
  overlay.write(words, {margin, margin}, size, theme::ink, style);
}

}  // namespace gmr
