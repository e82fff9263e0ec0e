# Reads WebP. Only the decoder's plain C is built: an empty config.h turns off threads and SIMD.
gmr_fetch(libwebp)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/libwebp/src/webp/config.h" CONTENT "")
set(libwebp_files dec/alpha_dec.c dec/buffer_dec.c dec/frame_dec.c dec/io_dec.c dec/quant_dec.c
    dec/tree_dec.c dec/vp8_dec.c dec/vp8l_dec.c dec/webp_dec.c dsp/alpha_processing.c dsp/cpu.c
    dsp/dec.c dsp/dec_clip_tables.c dsp/filters.c dsp/lossless.c dsp/rescaler.c dsp/upsampling.c
    dsp/yuv.c utils/bit_reader_utils.c utils/color_cache_utils.c utils/huffman_utils.c
    utils/palette.c utils/quant_levels_dec_utils.c utils/random_utils.c utils/rescaler_utils.c
    utils/thread_utils.c utils/utils.c)
list(TRANSFORM libwebp_files PREPEND "${libwebp_SOURCE}/src/")
add_library(libwebp STATIC ${libwebp_files})
target_include_directories(libwebp SYSTEM PUBLIC "${libwebp_SOURCE}/src"
                           PRIVATE "${PROJECT_BINARY_DIR}/generated/libwebp" "${libwebp_SOURCE}")
target_compile_definitions(libwebp PRIVATE HAVE_CONFIG_H WEBP_REDUCE_SIZE WEBP_REDUCE_CSP NDEBUG)
target_compile_options(libwebp PRIVATE -w -ffunction-sections -fdata-sections)
gmr_offer(libwebp LINK libwebp)
