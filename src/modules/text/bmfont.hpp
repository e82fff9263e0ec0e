#pragma once

#include <string>

#include "base/function_ref.hpp"
#include "files/image.hpp"
#include "modules/text/typeface.hpp"

namespace gmr {

// Whether a file starts as one of AngelCode's three BMFont formats does: text, XML or binary.
bool is_bmfont(std::string_view bytes);

// `read_page` is given each page's file name as it is written. Throws an error with `name` in it.
std::shared_ptr<Typeface> read_bmfont(std::string_view bytes, const std::string& name,
                                      FunctionRef<Image(std::string_view)> read_page);

}  // namespace gmr
