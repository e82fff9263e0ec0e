# Writes machine code for the JIT. The web has a back end of its own.
if(EMSCRIPTEN)
  gmr_offer(sljit)
  return()
endif()

gmr_fetch(sljit)
add_library(sljit STATIC "${sljit_SOURCE}/deps/sljit/sljit_src/sljitLir.c")
target_include_directories(sljit SYSTEM PUBLIC "${sljit_SOURCE}/deps/sljit/sljit_src")
# With this allocator no page is writable and executable at once.
target_compile_definitions(sljit PUBLIC SLJIT_WX_EXECUTABLE_ALLOCATOR=1 SLJIT_SINGLE_THREADED=1
                           SLJIT_UTIL_STACK=0 SLJIT_VERBOSE=0 SLJIT_DEBUG=0)
target_compile_options(sljit PRIVATE -w -O2 -fno-sanitize=all -ffunction-sections)
gmr_offer(sljit LINK sljit)
