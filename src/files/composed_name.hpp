#pragma once

#include <string>
#include <string_view>

namespace gmr {

// A name in Unicode's NFC. An "é" is one character as people type it, but a Mac may store it in a
// file's name as an "e" and an accent. Text that is not UTF-8 comes back as it is.
std::string composed_name(std::string_view name);

}  // namespace gmr
