#pragma once

#include "engine/engine.hpp"

namespace gmr {

// Gives an engine the inspector, the test kit and, if it is reloadable, clean reloads of its
// methods. With `profile`, it prints the hottest methods as it closes.
void add_developer_tools(EngineDef& def, bool profile = false);

}  // namespace gmr
