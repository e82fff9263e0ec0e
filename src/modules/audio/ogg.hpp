#pragma once

#include <string_view>

namespace gmr::audio {

// Whether every page of an Ogg file is complete and has the right checksum, and one holds sound.
// The Vorbis decoder checks neither, and is not safe on a damaged file.
bool is_whole_ogg(std::string_view bytes);

}  // namespace gmr::audio
