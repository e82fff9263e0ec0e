# Compiles to WebAssembly with the Emscripten on PATH.
find_program(GMR_EM_CONFIG em-config REQUIRED)
execute_process(COMMAND "${GMR_EM_CONFIG}" EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")

# Every object must unwind the same way, C that uses setjmp included.
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -Wno-version-check")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(GMR_DEPENDENCY_FLAGS "${CMAKE_C_FLAGS_INIT}" CACHE STRING
    "Compiler flags for every third-party library")
