#pragma once

#include <string_view>

#include "engine/error_report.hpp"

namespace gmr {

// In seconds. Collection is not counted in the other two.
struct FrameTimes {
  double update = 0;
  double draw = 0;
  double collection = 0;
};

// What the developer's tools hear from an engine. An exported game has no tools, and so links none
// of src/devtools. They are destroyed just before the VM.
class EngineTools {
 public:
  virtual ~EngineTools() = default;

  // Comes after the engine's Ruby has loaded. It may raise, and so may the next two.
  virtual void bind() = 0;
  // These surround each evaluation of the scripts, even one that fails.
  virtual void before_scripts() = 0;
  virtual void after_scripts() = 0;
  // May add a hint.
  virtual void explain(ErrorReport& report) const = 0;

  virtual void frame_began() = 0;
  virtual void phase_ended(std::string_view phase) = 0;
  virtual void frame_ended(const FrameTimes& times) = 0;
  virtual void closing() = 0;
};

}  // namespace gmr
