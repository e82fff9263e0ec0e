#pragma once

#include "base/clock.hpp"
#include "modules/input/input_state.hpp"
#include "modules/ui/builder.hpp"
#include "modules/ui/keys.hpp"
#include "modules/ui/painter.hpp"
#include "modules/ui/pointers.hpp"

// The UI, in the order of a frame:
//
//   1. `take` is offered each input event, and answers by the last frame's layout. What it leads to
//      waits in Interaction::calls.
//   2. `step` repeats held keys and moves what glides. Then the calls run.
//   3. Each UI.draw declares a tree, between `begin` and `finish`, which lays it out and paints it.
//   4. `finish_drawing` frees what was not declared, and paints what floats above all the trees.

namespace gmr::ui {

class Interface : public Traceable {
 public:
  struct Services {
    RunningThings& things;
    Log& log;
    const Clock& clock;
    const Screen& screen;
    const InputState& input;
    Graphics& graphics;
    DrawBlocks& blocks;
    TextPainter& text;
    TextInput& text_input;
    Desktop& desktop;
  };
  using DrawCustom = FunctionRef<void(const Node&, const Rect&)>;

  explicit Interface(const Services& services);

  bool take(const InputEvent& event);
  void step();
  // Throws inside another UI.draw, or inside a camera.
  void begin(Page& page);
  void finish(bool mirrored, DrawCustom draw_custom);
  void finish_drawing(DrawCustom draw_custom);
  void end_frame();
  // The blocks of the old code would keep alive what a reload is to replace.
  void forget_script_values();

  const Style& theme() const { return theme_; }
  void set_theme(const Style& theme);
  DrawWatcher* draw_watcher() const { return services_.graphics.watcher; }
  bool mouse_is_over() const { return pointers_.mouse_is_over_ui(); }

  void trace(Tracer& tracer) const override;

  Pages pages;
  Builder builder;
  Interaction interaction;
  bool shows_outlines = false;

 private:
  Rect safe_area() const;
  Painter painter(DrawCustom draw_custom);

  Services services_;
  Pointers pointers_;
  Keys keys_;
  Style theme_;
  // The theme with a size, for a screen of that size.
  std::shared_ptr<const Style> sized_theme_;
  Vec2 sized_for_;
  // Under `gmr test` an error skips the end of its frame, so the next frame makes up for that.
  bool is_in_frame_ = false;
  NodeKey tooltip_wanted_ = 0;
  double tooltip_seconds_ = 0;
};

}  // namespace gmr::ui
