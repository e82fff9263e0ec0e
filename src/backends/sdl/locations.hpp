#pragma once

#include <string>

namespace gmr {

// The folder that this program is in, with a last slash. In a macOS application, it is
// Contents/Resources.
std::string executable_folder();

// Makes a game's folder among the user's own data, and gives its path. Empty if that fails.
std::string make_user_folder(const std::string& name);

}  // namespace gmr
