#pragma once

#include <functional>

#include "apps/export/bundle.hpp"
#include "apps/export/loopback.hpp"

namespace gmr {

// Serves a web export over HTTP until the process ends. Each request for the page calls `rebuild`,
// so that reloading it shows the latest edits, or the error that they cause. Nothing but the
// bundle's own files is ever served.
[[noreturn]] void serve(const LoopbackSocket& listener, Bundle first,
                        const std::function<Bundle()>& rebuild);

}  // namespace gmr
