#pragma once

#include <string>

namespace gmr {

// Where the page has put the game's files.
inline constexpr const char* export_folder = "/export";

// Calls one of the functions that page/start.js gives the module.
void tell_page(const char* name, const char* words);

// Calls a function of the page that gives text.
std::string ask_page(const char* name);

}  // namespace gmr
