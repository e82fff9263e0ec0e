# Unpacks the web runtime's static data. Of 7-Zip, only LZMA's files are used, which are public domain.
if(NOT EMSCRIPTEN)
  return()
endif()

gmr_fetch(lzma)
add_library(lzma STATIC "${lzma_SOURCE}/C/LzmaDec.c")
target_include_directories(lzma SYSTEM PUBLIC "${lzma_SOURCE}/C")
target_compile_options(lzma PRIVATE -w -O2)
gmr_offer(lzma LINK lzma)
