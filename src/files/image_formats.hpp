#pragma once

#include "files/image.hpp"

// The readers behind decode_image. Each throws an Error that gives only the reason, and
// decode_image adds the file's name. A new format is a reader and a row of the table in image.cpp.
namespace gmr::image_formats {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

Image read_png(std::string_view bytes);
// It is turned the way that its EXIF orientation says.
Image read_jpeg(std::string_view bytes);
// The first frame.
Image read_gif(std::string_view bytes);
Image read_bmp(std::string_view bytes);
Image read_webp(std::string_view bytes);
// A TGA has no signature, so this asks whether its header makes sense.
bool is_tga(std::string_view bytes);
Image read_tga(std::string_view bytes);

// A reader calls this before it allocates.
void check_size(std::int64_t width, std::int64_t height);
[[noreturn]] void fail_damaged();

}  // namespace gmr::image_formats
