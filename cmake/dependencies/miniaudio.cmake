# Sound devices, decoders, the low-pass filter and the reverb. The headers hold the code, so one
# generated file compiles them. Mixing is our own, and so the larger half of the library is left out.
gmr_fetch(miniaudio)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/miniaudio.c" CONTENT [[
#define MINIAUDIO_IMPLEMENTATION
#include <miniaudio.h>
#define VERBLIB_IMPLEMENTATION
#include <extras/nodes/ma_reverb_node/verblib.h>
]])
add_library(miniaudio STATIC "${PROJECT_BINARY_DIR}/generated/miniaudio.c")
target_include_directories(miniaudio SYSTEM PUBLIC "${miniaudio_SOURCE}")
target_compile_definitions(miniaudio PUBLIC
  MA_NO_ENGINE MA_NO_NODE_GRAPH MA_NO_RESOURCE_MANAGER MA_NO_ENCODING MA_NO_GENERATION
  MA_ENABLE_ONLY_SPECIFIC_BACKENDS MA_ENABLE_PULSEAUDIO MA_ENABLE_ALSA MA_ENABLE_WASAPI
  MA_ENABLE_WINMM MA_ENABLE_COREAUDIO MA_ENABLE_WEBAUDIO
  verblib_max_sample_rate_multiplier=2)
target_compile_options(miniaudio PRIVATE -w -ffunction-sections -fdata-sections)
if(EMSCRIPTEN)
  target_compile_definitions(miniaudio PRIVATE always_inline=)  # for size
else()
  find_package(Threads REQUIRED)
  target_link_libraries(miniaudio PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
endif()
gmr_offer(miniaudio LINK miniaudio)
