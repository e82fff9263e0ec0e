# Makes the linked web runtime a smaller download. docs/performance.md says what each step saves.
if(NOT EMSCRIPTEN)
  return()
endif()

# The packer runs during the build, so it is made with this machine's compilers.
include(ExternalProject)
ExternalProject_Add(wasm_packer SOURCE_DIR "${PROJECT_SOURCE_DIR}/cmake/host_wasm_packer"
                    BINARY_DIR "${PROJECT_BINARY_DIR}/packer"
                    BUILD_BYPRODUCTS "${PROJECT_BINARY_DIR}/packer/wasm_packer"
                    CMAKE_ARGS -DCMAKE_C_COMPILER=cc -DCMAKE_CXX_COMPILER=c++ "-Dlzma_SOURCE=${lzma_SOURCE}"
                    BUILD_ALWAYS ON INSTALL_COMMAND "")

add_library(wasm_unpacker OBJECT unpack.cpp)
target_include_directories(wasm_unpacker PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(wasm_unpacker PUBLIC dep::lzma)
gmr_warn(wasm_unpacker)

# Asks Emscripten where one of its tools is.
function(gmr_emscripten_path out name)
  execute_process(COMMAND "${GMR_EM_CONFIG}" ${name} OUTPUT_VARIABLE path
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "^\\['([^']*)'.*" "\\1" path "${path}")  # a command is a Python list
  set(${out} "${path}" PARENT_SCOPE)
endfunction()

# For a program of the current folder, after any packing. call_padding.hpp says why.
function(gmr_pad_calls target)
  add_dependencies(${target} wasm_packer)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND "${PROJECT_BINARY_DIR}/packer/wasm_packer"
            "$<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>.wasm" --pad-calls)
endfunction()

# For a program of the current folder. Only a release is packed, since it loses its functions' names.
function(gmr_pack_for_download target)
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
  endif()
  set(packer "${PROJECT_BINARY_DIR}/packer/wasm_packer")
  set(script "$<TARGET_FILE:${target}>")
  set(module "$<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>.wasm")
  add_dependencies(${target} wasm_packer)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${packer}")
  target_link_libraries(${target} PRIVATE wasm_unpacker)
  # Merging similar functions, and inlining large ones, save bytes but leave gzip fewer repeats.
  target_link_options(${target} PRIVATE
    "-sBINARYEN_EXTRA_PASSES=--skip-pass=merge-similar-functions,--one-caller-inline-max-function-size=20")

  gmr_emscripten_path(binaryen BINARYEN_ROOT)
  set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
      reference-types sign-ext)
  list(TRANSFORM features PREPEND --enable-)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND "${packer}" "${module}"
    COMMAND "${binaryen}/bin/wasm-opt" "${module}" -o "${module}" ${features} --reorder-functions-by-name
            --optimize-level=2 --shrink-level=2 --optimize-stack-ir)

  # Terser comes with Emscripten. It drops comments and shortens local names, and changes nothing else.
  gmr_emscripten_path(node NODE_JS)
  set(terser "${EMSCRIPTEN_ROOT_PATH}/node_modules/terser/bin/terser")
  if(EXISTS "${terser}")
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                       COMMAND "${node}" "${terser}" "${script}" --mangle --output "${script}")
  endif()
endfunction()
