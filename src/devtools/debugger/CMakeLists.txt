if(EMSCRIPTEN)
  return()
endif()

gmr_part(USES base files script debugging engine LIBRARIES dep::cppdap)
# GCC guesses the wrong type for cppdap's variants, and then warns of the guess.
set_source_files_properties(requests.cpp PROPERTIES COMPILE_OPTIONS -Wno-array-bounds)
