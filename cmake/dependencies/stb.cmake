# Reads PNG, JPEG, GIF, BMP and TGA. The header holds the code, so one generated file compiles it.
# stb_image would unpack a PNG's data to any size, so src/files/image_formats.cpp sets a limit on a
# block's growth. Blocks are cleared, because it does not fill all of a JPEG that is cut short.
gmr_fetch(stb)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/stb.c" CONTENT [[
#include <stdlib.h>
static _Thread_local size_t growth_limit = (size_t)-1;
void stbi_limit_growth(size_t bytes) { growth_limit = bytes; }
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC(block, size) ((size) > growth_limit ? NULL : realloc(block, size))
#define STBI_FREE(block) free(block)
#define STBI_ASSERT(condition) ((void)0)
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
]])
add_library(stb STATIC "${PROJECT_BINARY_DIR}/generated/stb.c")
target_include_directories(stb SYSTEM PUBLIC "${stb_SOURCE}")
target_compile_definitions(stb PUBLIC STBI_ONLY_PNG STBI_ONLY_JPEG STBI_ONLY_GIF STBI_ONLY_BMP
                           STBI_ONLY_TGA STBI_NO_STDIO STBI_NO_LINEAR)
gmr_offer(stb LINK stb)
