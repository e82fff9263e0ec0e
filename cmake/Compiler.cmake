# How the engine's own code is compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# -O3 compiles slower and makes a larger web runtime.
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(GMR_FOR_SIZE -Os)
if(EMSCRIPTEN)
  set(GMR_FOR_SIZE -Oz)
  # A page downloads every byte, so code is as small as it can be. -Oz inlines nothing, which is too
  # slow for the parts that work on each object in each frame: those get -Os.
  set(CMAKE_C_FLAGS_RELEASE "-Oz -DNDEBUG")
  set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
  set(GMR_HOT_PARTS base lifetime geometry script core transform graphics particles animation tilemap
      physics lighting gl)
endif()

# Fused multiply-adds round differently, and a recording must repeat on every machine.
add_compile_options(-ffp-contract=off -fno-math-errno)

# These come from cmake/dependencies/musl.cmake. Clang would rewrite some calls, such as pow(2, x) to
# exp2(x), which gives other digits.
set(GMR_MATHS_FUNCTIONS acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1
    hypot log log10 log1p log2 pow sin sincos sinh tan tanh)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  list(TRANSFORM GMR_MATHS_FUNCTIONS PREPEND -fno-builtin- OUTPUT_VARIABLE no_rewriting)
  add_compile_options(${no_rewriting})
endif()

find_program(GMR_CCACHE ccache)
if(GMR_CCACHE AND CMAKE_HOST_UNIX)
  # With a base folder, every clone shares the cached objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime "${GMR_CCACHE}")
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

function(gmr_warn target)
  # Definition structs are meant to be initialized in part.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  if(GMR_WARNINGS_ARE_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()
