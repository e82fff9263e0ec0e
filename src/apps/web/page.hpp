#pragma once

namespace gmr {

// Where the page has put the game's files.
inline constexpr const char* export_folder = "/export";

// Calls one of the functions that page/start.js gives the module.
void tell_page(const char* name, const char* words);

}  // namespace gmr
