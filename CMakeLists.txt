cmake_minimum_required(VERSION 3.25)
project(gmr VERSION 0.3.0 LANGUAGES C CXX)

option(GMR_TESTS "Build the tests and benchmarks" ON)
option(GMR_WARNINGS_ARE_ERRORS "Compile the engine with -Werror" ON)
option(GMR_UNITY_BUILD "Compile the sources of each folder as one" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Parts.cmake)
add_subdirectory(src)

if(GMR_TESTS AND NOT CMAKE_CROSSCOMPILING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

include(cmake/Package.cmake)
