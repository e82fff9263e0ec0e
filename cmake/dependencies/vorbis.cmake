# Reads Ogg Vorbis. The decoder's files name parts of the encoder, so those are compiled too, and a
# patch lets the linker drop them.
gmr_fetch(vorbis)
set(vorbis_files bitrate block codebook envelope floor0 floor1 info lpc lsp mapping0 mdct psy registry
    res0 sharedbook smallft synthesis vorbisfile window)
list(TRANSFORM vorbis_files REPLACE ".+" "${vorbis_SOURCE}/lib/\\0.c")
add_library(vorbis STATIC ${vorbis_files})
target_include_directories(vorbis SYSTEM PUBLIC "${vorbis_SOURCE}/include")
target_compile_definitions(vorbis INTERFACE OV_EXCLUDE_STATIC_CALLBACKS)
if(NOT WIN32)
  target_compile_definitions(vorbis PRIVATE HAVE_ALLOCA_H)
endif()
target_compile_options(vorbis PRIVATE -w -ffunction-sections -fdata-sections)
target_link_libraries(vorbis PUBLIC ogg)
gmr_offer(vorbis LINK vorbis)
