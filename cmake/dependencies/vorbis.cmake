# Reads Ogg Vorbis. The decoder's files name parts of the encoder, so those are compiled too, and a
# patch lets the linker drop them.
gmr_fetch(vorbis)
set(vorbis_files bitrate block codebook envelope floor0 floor1 info lpc lsp mapping0 mdct psy registry
    res0 sharedbook smallft synthesis vorbisfile)
list(TRANSFORM vorbis_files REPLACE ".+" "${vorbis_SOURCE}/lib/\\0.c")
# In place of window.c, whose tables are 28 KB that do not compress.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/vorbis_window.c" CONTENT [[
#include <math.h>
static float slopes[8192]; /* the one of n values starts at index n */
__attribute__((constructor)) static void fill_slopes(void) {
  for (int n = 32; n < 8192; n *= 2) {
    for (int i = 0; i < n; ++i) {
      const double inner = sin((i + 0.5) / n * M_PI / 2);
      slopes[n + i] = (float)sin(inner * inner * M_PI / 2);
    }
  }
}
const float* _vorbis_window_get(int size_index) { return slopes + (32 << size_index); }
void _vorbis_apply_window(void) {} /* named by the encoder, which is never called */
]])
add_library(vorbis STATIC ${vorbis_files} "${PROJECT_BINARY_DIR}/generated/vorbis_window.c")
target_include_directories(vorbis SYSTEM PUBLIC "${vorbis_SOURCE}/include")
target_compile_definitions(vorbis INTERFACE OV_EXCLUDE_STATIC_CALLBACKS)
if(NOT WIN32)
  target_compile_definitions(vorbis PRIVATE HAVE_ALLOCA_H)
endif()
target_compile_options(vorbis PRIVATE -w -ffunction-sections -fdata-sections)
target_link_libraries(vorbis PUBLIC ogg)
gmr_offer(vorbis LINK vorbis)
