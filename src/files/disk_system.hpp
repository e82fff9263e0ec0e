#pragma once

// The part of disk.hpp that each operating system does its own way.

#include <filesystem>
#include <string_view>
#include <system_error>

#include "files/disk.hpp"

namespace gmr {

// `mode` is that of fopen. Gives null and sets errno on failure.
OpenFile open_stream(const std::filesystem::path& path, const char* mode);

// Fills `temporary`, flushes it to the disk and renames it to `target`. A failure leaves no
// temporary file. Gives `device_or_resource_busy` if another program is using that temporary name.
std::error_code replace_file(const std::filesystem::path& target,
                             const std::filesystem::path& temporary, std::string_view bytes);

}  // namespace gmr
