#pragma once

#include "files/files.hpp"
#include "script/convert.hpp"

namespace gmr::ruby {

template <>
struct Names<Root> {
  static constexpr std::string_view what = "root";
  static constexpr std::array list{Name<Root>{"data", Root::data},
                                   Name<Root>{"assets", Root::assets}};
};

}  // namespace gmr::ruby
