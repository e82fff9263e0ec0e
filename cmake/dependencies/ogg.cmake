# The Ogg container, for Vorbis and Opus. The generated header stands in for its configure script.
gmr_fetch(ogg)
set(ogg_headers "${PROJECT_BINARY_DIR}/generated/ogg")
file(CONFIGURE OUTPUT "${ogg_headers}/ogg/config_types.h" CONTENT [[
#include <stdint.h>
typedef int16_t ogg_int16_t;
typedef uint16_t ogg_uint16_t;
typedef int32_t ogg_int32_t;
typedef uint32_t ogg_uint32_t;
typedef int64_t ogg_int64_t;
typedef uint64_t ogg_uint64_t;
]])
add_library(ogg STATIC "${ogg_SOURCE}/src/bitwise.c" "${ogg_SOURCE}/src/framing.c")
target_include_directories(ogg SYSTEM PUBLIC "${ogg_SOURCE}/include" "${ogg_headers}")
target_compile_options(ogg PRIVATE -w -ffunction-sections -fdata-sections)
