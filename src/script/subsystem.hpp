#pragma once

#include <memory>
#include <span>
#include <string>

#include "base/phases.hpp"
#include "script/convert.hpp"

namespace gmr::bindings {

// The native state of one module. It outlives the VM, so its destructor touches nothing of Ruby's.
// To work in each frame, it joins one of the Phases, which are a service.
class Subsystem {
 public:
  Subsystem() = default;
  Subsystem(const Subsystem&) = delete;
  Subsystem& operator=(const Subsystem&) = delete;
  virtual ~Subsystem() = default;

  // Window.width or Window.height has changed.
  virtual void resized(int /*width*/, int /*height*/) {}
  // A file has changed; the path is relative to the assets root. What is loaded from it swaps in
  // place. If the new file is bad, this throws and the old content stays.
  virtual void asset_changed(const std::string& /*path*/) {}
  // A reload is about to evaluate the scripts.
  virtual void will_reload() {}
  // A reload has run `init` to its end.
  virtual void reloaded() {}
  // The game is ending in good order.
  virtual void quit() {}
  // Adds to System.stats.
  virtual void add_stats(ruby::HashBuilder& /*stats*/) const {}
};

// Each module has a function bind_<module> of this type. It binds the module's classes, and may use
// the services and classes of the modules before it. It returns null if the module has no state.
using ModuleEntry = std::unique_ptr<Subsystem> (*)(ruby::Vm& vm);

// In the order of GMR_MODULES in src/CMakeLists.txt.
std::span<const ModuleEntry> module_entries();

}  // namespace gmr::bindings
