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
