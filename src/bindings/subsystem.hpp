#pragma once

#include <memory>
#include <string>

#include "ruby/convert.hpp"

namespace gmr::bindings {

// The moments at which subsystems work. Engine::frame gives their order among the game's hooks.
enum class Phase : std::uint8_t {
  input_callbacks,
  scene_update,
  animation,  // timers, tweens and clips
  bodies,
  area_events,
  cameras,     // and particles, which start from where their source has just moved to
  scene_draw,  // the top scene and the overlays
  debug_draw,
  // Comes after every frame, even one that an error cut short or paused, and before the VM closes.
  // No game code may run in it.
  end_frame,
  reloaded,  // a reload has run `init`
  quit,      // the game ends in good order
};

// One part of the API, with the native state behind it. It outlives the VM, and so its destructor
// touches nothing of Ruby's.
class Subsystem {
 public:
  Subsystem() = default;
  Subsystem(const Subsystem&) = delete;
  Subsystem& operator=(const Subsystem&) = delete;
  virtual ~Subsystem() = default;

  // `dt` is this frame's game time.
  virtual void step(Phase /*phase*/, double /*dt*/) {}
  // Window.width or Window.height has changed.
  virtual void resized(int /*width*/, int /*height*/) {}
  // A file has changed; the path is relative to the assets root. What is loaded from it swaps in
  // place. If the new file is bad, this throws and the old content stays.
  virtual void asset_changed(const std::string& /*path*/) {}
  // Adds to System.stats.
  virtual void add_stats(ruby::HashBuilder& /*stats*/) const {}
};

// Each binds its classes, and may use the services and classes of those above it.
std::unique_ptr<Subsystem> bind_files(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_drawing(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_input(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_audio(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_scenes(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_animation(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_tilemaps(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_physics(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_levels(ruby::Vm& vm);
std::unique_ptr<Subsystem> bind_effects(ruby::Vm& vm);

// These keep no state of their own, and come first.
void bind_basics(ruby::Vm& vm);
void bind_maths(ruby::Vm& vm);
void bind_running(ruby::Vm& vm);
void bind_transforms(ruby::Vm& vm);

}  // namespace gmr::bindings
