#pragma once

#include "engine/session.hpp"

namespace gmr {

// Lets F5 restart the session's game and, if its engine is reloadable, applies each file that
// changes from now on.
void add_hot_reload(SessionDef& def);

}  // namespace gmr
