#pragma once

#include "modules/text/text_style.hpp"
#include "script/convert.hpp"

namespace gmr::bindings {

// Binds the class Text.
void bind_text_objects(ruby::Vm& vm);

}  // namespace gmr::bindings

namespace gmr::ruby {

template <>
struct Names<Align> {
  static constexpr std::string_view what = "alignment";
  static constexpr std::array<Name<Align>, 4> list{{{"left", Align::left},
                                                    {"center", Align::center},
                                                    {"right", Align::right},
                                                    {"start", Align::start}}};
};

template <>
struct Names<TextDirection> {
  static constexpr std::string_view what = "direction";
  static constexpr std::array<Name<TextDirection>, 3> list{{{"auto", TextDirection::automatic},
                                                            {"ltr", TextDirection::ltr},
                                                            {"rtl", TextDirection::rtl}}};
};

}  // namespace gmr::ruby
