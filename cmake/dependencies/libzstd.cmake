# Reads compressed map layers. Only the decoder is built, in its smallest form.
gmr_fetch(libzstd)
set(libzstd_files common/entropy_common.c common/error_private.c common/fse_decompress.c
    common/xxhash.c common/zstd_common.c decompress/huf_decompress.c decompress/zstd_ddict.c
    decompress/zstd_decompress.c decompress/zstd_decompress_block.c)
list(TRANSFORM libzstd_files PREPEND "${libzstd_SOURCE}/lib/")
add_library(libzstd STATIC ${libzstd_files})
target_include_directories(libzstd SYSTEM PUBLIC "${libzstd_SOURCE}/lib")
target_compile_definitions(libzstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS
                           ZSTD_TRACE=0 DYNAMIC_BMI2=0 HUF_FORCE_DECOMPRESS_X1
                           ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT NDEBUG)
# It offsets null pointers by zero.
target_compile_options(libzstd PRIVATE -w ${GMR_FOR_SIZE} -ffunction-sections -fdata-sections
                       -fno-sanitize=pointer-overflow)
gmr_offer(libzstd LINK libzstd)
