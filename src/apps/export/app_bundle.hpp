#pragma once

#include <string>

#include "apps/export/bundle.hpp"
#include "engine/game_info.hpp"

namespace gmr {

// A macOS application, with `program` in Contents/MacOS and `resources` in Contents/Resources.
Bundle make_app_bundle(const GameInfo& info, std::string program, Bundle resources);

}  // namespace gmr
