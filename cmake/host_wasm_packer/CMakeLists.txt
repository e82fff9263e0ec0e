# src/apps/wasm_packer for the machine that runs the web build.
cmake_minimum_required(VERSION 3.25)
project(host_wasm_packer LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(source "${CMAKE_CURRENT_LIST_DIR}/../../src")
set(own call_padding.cpp function_order.cpp main.cpp module.cpp pack.cpp)
set(encoder CpuArch.c LzFind.c LzmaEnc.c)
list(TRANSFORM own PREPEND "${source}/apps/wasm_packer/")
list(TRANSFORM encoder PREPEND "${lzma_SOURCE}/C/")
add_executable(wasm_packer ${own} ${encoder})
target_include_directories(wasm_packer PRIVATE "${source}" "${lzma_SOURCE}/C")
target_compile_definitions(wasm_packer PRIVATE Z7_ST)  # one thread
target_compile_options(wasm_packer PRIVATE -O1)
