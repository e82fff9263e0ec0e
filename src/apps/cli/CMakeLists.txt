if(EMSCRIPTEN)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
gmr_program(gmr SOURCES ${sources} USES base files script sdl engine devtools video monkey debugger export
            LIBRARIES dep::cli11)
file(RELATIVE_PATH source_from_build "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}")
target_compile_definitions(gmr PRIVATE GMR_SOURCE_FROM_BUILD="${source_from_build}"
                           GMR_VERSION="${PROJECT_VERSION}")
