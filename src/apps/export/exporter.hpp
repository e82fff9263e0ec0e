#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "apps/export/bundle.hpp"
#include "engine/game_info.hpp"

namespace gmr {

enum class Target : std::uint8_t { web, linux_desktop, windows, macos };

// A fault in the game, as opposed to in the call or the tool.
class BrokenGame : public std::runtime_error {
  using runtime_error::runtime_error;
};

struct Export {
  GameInfo info;
  Bundle files;
};

// Joins the prebuilt runtime in `runtime_folder` with the game's compiled scripts and its assets.
// It writes nothing. Throws BrokenGame for a syntax error, a bad game.json or an unreadable asset.
Export make_export(const Project& project, Target target, const std::string& runtime_folder);

}  // namespace gmr
