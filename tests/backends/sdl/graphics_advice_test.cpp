#include "backends/sdl/graphics_advice.hpp"

#include <gtest/gtest.h>

namespace gmr {
namespace {

bool mentions(std::string_view platform, std::string_view words) {
  return graphics_advice(platform).find(words) != std::string_view::npos;
}

TEST(GraphicsAdvice, IsForThePlayersOwnSystem) {
  EXPECT_TRUE(mentions("Linux", "apt install"));
  EXPECT_TRUE(mentions("Windows", "graphics driver"));
  EXPECT_TRUE(mentions("macOS", "Update macOS"));
  EXPECT_TRUE(mentions("Emscripten", "WebGL 2"));
  for (const char* platform : {"Windows", "macOS", "Emscripten"}) {
    EXPECT_FALSE(mentions(platform, "apt")) << platform;
  }
}

}  // namespace
}  // namespace gmr
