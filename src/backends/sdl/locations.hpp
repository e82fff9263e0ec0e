#pragma once

#include <string>

namespace gmr {

// The folder that this program is in, with a last slash.
std::string executable_folder();

}  // namespace gmr
