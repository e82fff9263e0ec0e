#pragma once

#include "base/log.hpp"
#include "files/files.hpp"
#include "files/json_document.hpp"
#include "modules/animation/sheet.hpp"

namespace gmr {

// Reads the JSON that Aseprite, TexturePacker and their like write beside an image, with its frames
// as a hash or as an array. An Error names the place in the file, and the caller adds `path`.
Sheet read_sheet_json(JsonValue root, const Files& files, const std::string& path, Log& log);

}  // namespace gmr
