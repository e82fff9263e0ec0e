# Writes machine code for the JIT. The web has a back end of its own.
if(EMSCRIPTEN)
  gmr_offer(sljit)
  return()
endif()

gmr_fetch(sljit)
add_library(sljit STATIC "${sljit_SOURCE}/deps/sljit/sljit_src/sljitLir.c")
target_include_directories(sljit SYSTEM PUBLIC "${sljit_SOURCE}/deps/sljit/sljit_src")
# With this allocator no page is writable and executable at once. Apple silicon wants sljit's usual
# one, whose MAP_JIT pages are one or the other for each thread.
if(NOT (APPLE AND CMAKE_SYSTEM_PROCESSOR STREQUAL "arm64"))
  target_compile_definitions(sljit PUBLIC SLJIT_WX_EXECUTABLE_ALLOCATOR=1)
endif()
target_compile_definitions(sljit PUBLIC SLJIT_SINGLE_THREADED=1
                           SLJIT_UTIL_STACK=0 SLJIT_VERBOSE=0 SLJIT_DEBUG=0)
target_compile_options(sljit PRIVATE -w -O2 -fno-sanitize=all -ffunction-sections)
gmr_offer(sljit LINK sljit)
