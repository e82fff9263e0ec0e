if(EMSCRIPTEN)
  return()
endif()

gmr_part(USES base files engine LIBRARIES dep::cgif dep::sdl)
