if(EMSCRIPTEN)
  return()
endif()

gmr_part(USES base files script input ui engine devtools)
