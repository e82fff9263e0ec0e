#pragma once

#include "apps/export/bundle.hpp"
#include "engine/game_info.hpp"

namespace gmr {

// The files of a site that plays `game`: the runtime, one file of data, and the index.html that
// lists what is in it. src/apps/web/page/start.js is the reader.
Bundle make_web_page(const GameInfo& info, const Bundle& game, const std::string& runtime_folder);

}  // namespace gmr
