if(EMSCRIPTEN)
  return()  # only the gmr tool writes GIFs
endif()

gmr_fetch(cgif)
add_library(cgif STATIC "${cgif_SOURCE}/src/cgif.c" "${cgif_SOURCE}/src/cgif_raw.c")
target_include_directories(cgif SYSTEM PUBLIC "${cgif_SOURCE}/inc")
target_compile_options(cgif PRIVATE -w)
gmr_offer(cgif LINK cgif)
