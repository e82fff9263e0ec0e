#pragma once

#include <string>

namespace gmr::cli {

// Makes a game in `folder` from a template or an example. It throws, having written nothing, if any
// file that it would write is there already.
void new_game(const std::string& folder, const std::string& template_name);

}  // namespace gmr::cli
