#pragma once

#include <string>

#include "backends/sdl/locations.hpp"
#include "engine/game_info.hpp"

namespace gmr {

// Where an exported game finds its files, and where it leaves its own.
class Places {
 public:
  explicit Places(const std::string& program_folder = executable_folder());

  // It holds game/. That is the program's own, or Contents/Resources in a macOS application.
  const std::string& game_folder() const { return folder_; }
  // The data root. Saves that an earlier export left in `beside`, its game/data, may be copied
  // there.
  std::string saves_folder(const GameInfo& info, const std::string& beside) const;
  // Empty if there is none that can be written.
  std::string log_folder(const GameInfo& info) const;

 private:
  std::string folder_;
  // An application is never written to: that would break its signature.
  bool is_app_ = false;
};

}  // namespace gmr
