#pragma once

#include "engine/error_report.hpp"
#include "modules/text/overlay.hpp"

namespace gmr {

// Covers the window. `advice` says what to do next.
void draw_error_screen(Overlay& overlay, const ErrorReport& error, std::string_view advice);

// A strip across the top, for an error that leaves the game running.
void draw_error_banner(Overlay& overlay, const ErrorReport& error);

}  // namespace gmr
