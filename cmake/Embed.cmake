# Compiles the bytes of `file` into `target`, as `std::span<const std::uint8_t> gmr::<name>()`.
# Run as a script, this file writes that source.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  file(WRITE "${OUTPUT}" "#include <cstdint>
#include <span>
namespace gmr {
alignas(8) static const std::uint8_t bytes[] = \"${bytes}\";
std::span<const std::uint8_t> ${NAME}() { return {bytes, sizeof bytes - 1}; }
}
")
  return()
endif()

function(gmr_embed target name file)
  set(source "${PROJECT_BINARY_DIR}/generated/${name}.cpp")
  add_custom_command(OUTPUT "${source}" DEPENDS "${file}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
                     COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DINPUT=${file}"
                             "-DOUTPUT=${source}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" VERBATIM)
  target_sources(${target} PRIVATE "${source}")
endfunction()
