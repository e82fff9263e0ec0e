# Reads PNG and JPEG. The header holds the code, so one generated file compiles it.
gmr_fetch(stb)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/stb.c" CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
]])
add_library(stb STATIC "${PROJECT_BINARY_DIR}/generated/stb.c")
target_include_directories(stb SYSTEM PUBLIC "${stb_SOURCE}")
target_compile_definitions(stb PUBLIC STBI_ONLY_PNG STBI_ONLY_JPEG STBI_NO_STDIO STBI_NO_LINEAR)
gmr_offer(stb LINK stb)
