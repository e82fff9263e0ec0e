# src/apps/rubyc for the machine that runs a cross build. It has little to do, so it is built in the
# quickest way: unoptimised, and as one source.
cmake_minimum_required(VERSION 3.25)
project(host_rubyc LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(source "${CMAKE_CURRENT_LIST_DIR}/../../src")
include(../PrismLibrary.cmake)
file(GLOB sources CONFIGURE_DEPENDS "${source}/script/compiler/*.cpp")
add_executable(rubyc ${sources} "${source}/apps/rubyc/main.cpp")
set_target_properties(rubyc PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(rubyc PRIVATE "${source}" "${mruby_SOURCE}/include")
target_link_libraries(rubyc PRIVATE prism)
