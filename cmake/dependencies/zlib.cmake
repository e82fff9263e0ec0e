# Deflate, for zip archives and compressed map layers. zlib's own build renames a header in its
# source folder, which is shared, so its few files are compiled here.
gmr_fetch(zlib)
set(zlib_files adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c
    uncompr.c zutil.c)
list(TRANSFORM zlib_files PREPEND "${zlib_SOURCE}/")
add_library(zlib STATIC ${zlib_files})
target_include_directories(zlib SYSTEM PUBLIC "${zlib_SOURCE}")
target_compile_definitions(zlib PUBLIC ZLIB_CONST)
target_compile_options(zlib PRIVATE -w)
gmr_offer(zlib LINK zlib)

# zlib's own reader of zip archives, for packed assets.
add_library(minizip STATIC "${zlib_SOURCE}/contrib/minizip/unzip.c" "${zlib_SOURCE}/contrib/minizip/ioapi.c")
target_include_directories(minizip SYSTEM PUBLIC "${zlib_SOURCE}/contrib/minizip")
target_compile_definitions(minizip PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:IOAPI_NO_64>)
target_compile_options(minizip PRIVATE -w -ffunction-sections)
target_link_libraries(minizip PUBLIC zlib)
gmr_offer(minizip LINK minizip)
