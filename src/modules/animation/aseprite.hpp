#pragma once

#include "base/log.hpp"
#include "files/files.hpp"
#include "modules/animation/sheet.hpp"

namespace gmr {

// Reads the JSON that Aseprite exports beside a sprite sheet, as a hash or as an array. `path` is
// in the assets, and so is the image that the result names. A file with no tags gets one,
// "default", of all its frames. Every failure is an Error that names the file and the place in it.
Sheet read_aseprite(const Files& files, const std::string& path, Log& log);

}  // namespace gmr
