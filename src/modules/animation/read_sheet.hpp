#pragma once

#include "base/log.hpp"
#include "files/files.hpp"
#include "modules/animation/sheet.hpp"

namespace gmr {

struct LoadedSheet {
  Sheet sheet;
  Image pixels;  // only if the sheet is repacked
};

// Reads Aseprite's own file, or an atlas's JSON, told apart by content. `path` is in the assets,
// and so is the image that the result names. A file with no tags gets one, "default", of all its
// frames. Every failure is an Error that names the file.
LoadedSheet read_sheet(const Files& files, const std::string& path, Log& log);

}  // namespace gmr
