#include "modules/ui/interface.hpp"

#include <utility>

#include "base/error.hpp"

namespace gmr::ui {
namespace {

constexpr double tooltip_delay = 0.5;

Vec2 ui_size(const Screen& screen) { return screen.to_ui(screen.size().vec()); }

}  // namespace

Interface::Interface(const Services& services)
    : pages(services.things, services.log),
      builder(pages, services.text),
      interaction(pages),
      services_(services),
      pointers_(pages, interaction, services.screen),
      keys_(pages, interaction, services.text, services.desktop) {}

bool Interface::take(const InputEvent& event) {
  if (is_in_frame_) end_frame();
  if (!keys_.take(event)) return pointers_.take(event, keys_.shift_is_down());
  pointers_.rest();
  return true;
}

void Interface::step() {
  if (is_in_frame_) end_frame();
  is_in_frame_ = true;
  const double seconds = services_.clock.unscaled_delta();
  keys_.step(seconds);
  pointers_.step(seconds, services_.input.mouse());

  const Node* node = pointers_.is_in_use() ? pointers_.tooltip_node() : pages.focused();
  const NodeKey wanted = node != nullptr && interaction.feedback.carried == 0 ? node->key : 0;
  tooltip_seconds_ =
      std::exchange(tooltip_wanted_, wanted) == wanted ? tooltip_seconds_ + seconds : 0;
  interaction.feedback.tooltip = tooltip_seconds_ >= tooltip_delay ? wanted : 0;
}

Rect Interface::safe_area() const {
  const Vec2 size = ui_size(services_.screen);
  const Rect themed = inset({0, 0, size.x, size.y}, theme_.safe_area);
  const Rect device = services_.input.safe_area(services_.screen);
  return device.size() == size ? themed : intersection(themed, device);
}

void Interface::set_theme(const Style& theme) {
  // Nodes still show the old one. Copying its references tells a collection that is under way.
  [[maybe_unused]] const Style old = std::exchange(theme_, theme);
  sized_theme_.reset();
}

void Interface::begin(Page& page) {
  if (builder.tree()) fail(Fault::state, "UI.draw cannot be called inside another UI.draw");
  if (services_.graphics.in_camera()) {
    fail(Fault::state, "UI.draw draws on the screen, so it cannot be called inside a camera block");
  }
  const Vec2 size = ui_size(services_.screen);
  if (sized_theme_ == nullptr || sized_for_ != size) {
    auto sized = std::make_shared<Style>(theme_);
    if (!sized->size) sized->size = default_text_size(size);
    sized_theme_ = std::move(sized);
    sized_for_ = size;
  }
  builder.begin(page, sized_theme_, safe_area());
}

Painter Interface::painter(DrawCustom draw_custom) {
  const Node* focus = pages.focused();
  services_.graphics.leave_cameras();
  services_.graphics.new_pass();
  return Painter({services_.graphics, services_.blocks, services_.text, services_.text_input,
                  services_.screen, interaction.feedback, focus != nullptr ? focus->key : 0,
                  services_.clock.unscaled_delta(), draw_custom});
}

void Interface::finish(bool mirrored, DrawCustom draw_custom) {
  Node& root = builder.finish(mirrored);
  painter(draw_custom).draw_tree(root);
  services_.graphics.new_pass();
}

void Interface::finish_drawing(DrawCustom draw_custom) {
  builder.end();  // a tree that a Fiber has left unfinished
  pages.show_declared();
  const Feedback& feedback = interaction.feedback;
  if (Node* carried = pages.usable(feedback.carried)) {
    const RunningThings::Hold hold(services_.things);
    const RunningThings::Enter enter(services_.things, carried->page);
    const Node* focus = pages.focused();
    const double lift = carried->style->lines(0.4);
    const Vec2 by_focus = (focus != nullptr ? focus : carried)->rect.position() -
                          carried->rect.position() + Vec2{lift, -lift};
    painter(draw_custom).draw_ghost(*carried, feedback.carried_by.value_or(by_focus));
  }
  const Node* explained = pages.usable(feedback.tooltip);
  if (explained != nullptr && !explained->tooltip.empty() && explained->visible_rect().w > 0) {
    painter(draw_custom).draw_tooltip(*explained, safe_area());
  }
  if (!shows_outlines) return;
  pages.each([&](Page& page) {
    if (page.is_visible) painter(draw_custom).draw_outlines(page.shown);
  });
}

void Interface::end_frame() {
  is_in_frame_ = false;
  builder.end();
  pages.end_frame();
  interaction.calls.clear();
  interaction.sounds.clear();
}

void Interface::forget_script_values() {
  pages.each([](Page& page) { page.forget_script_values(); });
}

void Interface::trace(Tracer& tracer) const {
  theme_.trace(tracer);
  builder.trace(tracer);
  interaction.trace(tracer);
}

}  // namespace gmr::ui
