if(EMSCRIPTEN)
  return()
endif()

gmr_part(USES base files script engine LIBRARIES dep::zlib $<$<PLATFORM_ID:Windows>:ws2_32>)
