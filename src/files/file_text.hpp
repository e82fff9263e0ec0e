#pragma once

#include <string_view>

namespace gmr {

// The bytes of a text file without its byte order mark. Throws for UTF-16, naming the file.
std::string_view text_of_file(std::string_view bytes, std::string_view name);

}  // namespace gmr
