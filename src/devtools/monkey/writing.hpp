#pragma once

#include "devtools/monkey/play.hpp"

namespace gmr::monkey {

std::string ruby_string(std::string_view words);
std::string ruby_symbol(std::string_view name);

// The two forms of a play that a developer can run. The first is a recording, so that it plays the
// same whatever saves there are, and leaves them alone.
std::string as_input_script(const Play& play, std::string_view readings);
std::vector<std::string> as_test_lines(const Play& play);

}  // namespace gmr::monkey
