#include "script/keywords.hpp"

#include <gtest/gtest.h>

#include <array>

namespace gmr::ruby {
namespace {

struct Order {
  int z = 0;
};
struct Tint {
  int alpha = 0;
};
struct Placed : Order {
  int x = 0;
};
struct Scaled : Placed {
  int scale = 0;
};
struct Stranger {
  int x = 0;
};
struct Holder {
  Order order;
};
struct Both : Order, Tint {};

}  // namespace

template <>
struct Keywords<Scaled> {
  static constexpr std::array list{keyword<&Scaled::z>("z"), keyword<&Scaled::x>("x").required(),
                                   keyword<&Scaled::scale>("scale")};
};
template <>
struct Keywords<Stranger> {
  static constexpr std::array list{keyword<&Stranger::x>("x"), keyword<&Order::z>("z")};
};
template <>
struct Keywords<Holder> {
  static constexpr std::array list{keyword<&Order::z>("z")};
};
template <>
struct Keywords<Both> {
  static constexpr std::array list{keyword<&Both::alpha>("alpha")};
};

TEST(KeywordsTest, AKeywordNamesAMemberOfItsStructOrOfAFirstBase) {
  EXPECT_TRUE(OwnsKeywords<Scaled>);
  EXPECT_FALSE(OwnsKeywords<Stranger>);
  EXPECT_FALSE(OwnsKeywords<Holder>);
  EXPECT_FALSE(OwnsKeywords<Both>);
}

}  // namespace gmr::ruby
