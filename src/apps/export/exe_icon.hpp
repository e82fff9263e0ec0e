#pragma once

#include <string>

#include "files/image.hpp"

namespace gmr {

// Paints over the icon in the Windows runtime. That is a bitmap of a fixed size, which
// src/apps/player/default_icon.rb writes, so nothing else in the program has to move.
void replace_exe_icon(std::string& program, const Image& icon);

}  // namespace gmr
