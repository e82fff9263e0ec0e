#pragma once

#include <string>

namespace gmr::cli {

// The folder that holds templates/, examples/ and sig/: share/gmr of an installed gmr, or the
// source tree of one that was only built. Throws if there is none.
std::string resource_folder();

}  // namespace gmr::cli
